
// Progress, kept under the quiz's id. Where localStorage is refused, the tab's history still survives a reload.

const STORAGE_KEY = `whiteboard-homework-${document.body.dataset.quiz}`;

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function readSaved() {
  const text = attempt(() => history.state[STORAGE_KEY]) || attempt(() => localStorage.getItem(STORAGE_KEY));
  return attempt(() => JSON.parse(text)) || {};
}

/** Whether it will outlast the tab. */
function writeSaved(state) {
  const text = JSON.stringify(state);
  const stored = attempt(() => (localStorage.setItem(STORAGE_KEY, text), true));
  if (!stored || history.state) attempt(() => history.replaceState(stored ? null : { [STORAGE_KEY]: text }, ""));
  return Boolean(stored);
}
