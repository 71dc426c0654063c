
// Shows one question at a time. Every text is already in the page, so this script writes no markup.

const $ = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const maskOf = (inputs) => inputs.reduce((mask, input) => mask | input.value, 0);

const questions = all(".question").map((section) => {
  const inputs = all("input", section);
  const keys = all(".key input", section);
  const { slot, letters } = section.dataset;
  return { section, inputs, key: maskOf(keys), pick: keys.length, slot: Number(slot), letters: Number(letters) };
});
const END = questions.length;
const picksIn = (question, mask) => question.inputs.filter((input) => mask & input.value);
const answerTo = (question) => state.answers[question.slot];
const isRight = (question) => answerTo(question) === question.key;

/** Answers are kept by slot, so they hold for another export of this quiz in another order. */
function restored(saved) {
  const [answers, drafts] = [[], []];
  for (const question of questions) {
    const [answer, draft] = [saved.answers, saved.drafts].map((masks) => picksIn(question, masks?.[question.slot]));
    answers[question.slot] = answer.length === question.pick ? maskOf(answer) : 0;
    drafts[question.slot] = maskOf(draft);
  }
  const at = Number.isInteger(saved.at) && saved.at >= 0 && saved.at <= END ? saved.at : 0;
  return { answers, drafts, at, name: typeof saved.name === "string" ? saved.name : "", made: saved.made === true };
}

let state = restored(readSaved());

function update(changes, focus) {
  Object.assign(state, changes);
  $("not-saving").hidden = writeSaved(state);
  render();
  focus?.focus();
}

function go(at) {
  update({ at });
  (questions[at]?.section ?? $("end")).querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function render() {
  const answered = questions.filter(answerTo).length;
  const right = questions.filter(isRight).length;
  const question = questions[state.at];
  document.querySelector("progress").value = answered;
  $("tally").textContent = answered ? `${right} of ${answered} right` : "";
  $("hint").textContent = "";
  for (const each of questions) each.section.hidden = each !== question;
  $("end").hidden = Boolean(question);
  $("forward").hidden = $("finish").hidden = !question;
  $("back").hidden = state.at === 0;
  if (question) renderQuestion(question);
  else renderEnd(answered, right);
}

function renderQuestion(question) {
  const answer = answerTo(question);
  question.section.classList.toggle("answered", Boolean(answer));
  for (const input of question.inputs) {
    const option = input.parentElement;
    const isKey = Boolean(question.key & input.value);
    input.checked = Boolean((answer || state.drafts[question.slot]) & input.value);
    input.disabled = Boolean(answer);
    option.classList.toggle("picked", input.checked);
    option.querySelector(".mark").textContent = isKey
      ? `✓ Right answer${input.checked ? ", and your pick" : ""}`
      : input.checked ? "✗ Your pick" : "";
  }
  const board = question.section.querySelector(".board");
  board?.append($(board.dataset.drawing));
  const letters = all(".key .letter", question.section).map((letter) => letter.textContent).join(" and ");
  const verdict = question.section.querySelector(".verdict");
  verdict.textContent = `${isRight(question) ? "✓ Right." : "✗ Not quite."} The answer is ${letters}.`;
  verdict.classList.toggle("right", isRight(question));
  $("forward").textContent = !answer ? "Check" : state.at + 1 < END ? "Next" : "Finish";
}

function renderEnd(answered, right) {
  $("score").textContent = `You got ${right} of ${END} right`;
  $("blank").replaceChildren();
  if (answered < END) {
    const first = questions.findIndex((question) => !answerTo(question));
    $("blank").append(`${END - answered} not answered. `, linkTo(first, `Go to question ${first + 1}`));
  }
  const misses = questions.filter((question) => answerTo(question) && !isRight(question));
  $("review").hidden = !misses.length;
  $("misses").replaceChildren(...misses.map(missItem));
  if ($("name").value !== state.name) $("name").value = state.name;
  const ready = state.made && !currentNameProblem();
  $("hand-in").hidden = !ready;
  $("make").classList.toggle("quiet", ready);
  $("line").value = ready ? currentLine() : "";
  $("refusal").textContent = $("done").textContent = "";
}

function linkTo(at, text) {
  const link = Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: text });
  link.addEventListener("click", () => go(at));
  return link;
}

function missItem(question) {
  const at = questions.indexOf(question);
  const lesson = question.section.querySelector(".rule span") ?? question.section.querySelector(".stem");
  const [item, text] = [document.createElement("li"), document.createElement("p")];
  Object.assign(text, { className: "text", dir: "auto" }).append(...lesson.cloneNode(true).childNodes);
  item.append(linkTo(at, `Question ${at + 1}`), text);
  return item;
}

function forward() {
  const question = questions[state.at];
  if (answerTo(question)) return go(state.at + 1);
  const picked = question.inputs.filter((input) => input.checked);
  if (picked.length !== question.pick) {
    $("hint").textContent = question.pick > 1 ? `Pick ${question.pick}. You have ${picked.length}.` : "Pick one first.";
    return;
  }
  state.answers[question.slot] = maskOf(picked);
  update({});
  // The reasons push the verdict down. They are read first, from the first marked option.
  question.section.querySelector(".verdict").focus({ preventScroll: true });
  question.section.querySelector(".key, .picked").scrollIntoView({ block: "nearest" });
}

const currentNameProblem = () => nameProblem(cleanName(state.name), $("name").dataset.most);

function currentLine() {
  const inSlots = [...questions].sort((one, other) => one.slot - other.slot);
  const answers = inSlots.map((question) => answerLetters(answerTo(question), question.letters)).join("");
  return handInLine(document.body.dataset, answers, cleanName(state.name));
}

function makeHandIn() {
  const problem = currentNameProblem();
  update({ made: !problem }, problem ? $("name") : $("line"));
  $("refusal").textContent = problem;
}

async function copyLine() {
  $("line").select();
  let copied = true;
  try {
    await navigator.clipboard.writeText($("line").value);
  } catch {
    copied = attempt(() => document.execCommand("copy"));
  }
  $("done").textContent = copied ? "Copied. Paste it to your teacher." : "The line is selected. Copy it yourself.";
}

function download() {
  const title = document.querySelector("h1").textContent;
  const file = handInFile(document.body.dataset.quiz, title, cleanName(state.name), currentLine());
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  $("done").textContent = `Look for ${file.name} in your downloads. If it is not there, copy the line.`;
}

function askToErase(asking) {
  $("confirm").hidden = !asking;
  $("restart").setAttribute("aria-expanded", asking);
  $(asking ? "keep" : "restart").focus();
}

function erase() {
  askToErase(false);
  state = restored({});
  $("name").value = $("line").value = "";
  go(0);
}

for (const question of questions) {
  question.section.addEventListener("change", () => {
    state.drafts[question.slot] = maskOf(question.inputs.filter((input) => input.checked));
    update({});
  });
  question.section.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.repeat && event.target.matches("input, .verdict")) forward();
  });
}
const clicks = {
  forward,
  back: () => go(state.at - 1),
  finish: () => go(END),
  make: makeHandIn,
  copy: copyLine,
  download,
  restart: () => askToErase($("confirm").hidden),
  keep: () => askToErase(false),
  erase,
};
for (const [id, action] of Object.entries(clicks)) $(id).addEventListener("click", action);
$("name").addEventListener("input", () => update({ name: $("name").value, made: false }));
$("name").addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && makeHandIn());
$("line").addEventListener("focus", () => $("line").select());
// Another tab has this quiz open. Each keeps its own place, and neither may undo the other's answers.
addEventListener("storage", (event) => {
  if (event.key !== STORAGE_KEY) return;
  state = { ...restored(readSaved()), at: state.at };
  render();
});

document.documentElement.className = "script";
update({});
