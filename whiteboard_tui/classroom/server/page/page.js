"use strict";
const $ = (id) => document.getElementById(id);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const letter = (position) => String.fromCharCode(65 + position);
const letters = (choice) => choice.map(letter).join(" and ");
const inputs = () => [...$("options").querySelectorAll("input")];
const checked = () => inputs().flatMap((input, position) => (input.checked ? [position] : []));

const SILENCE_MS = 5000; // The server writes at least every 2 seconds.
const RETRY_MS = 2000; // A browser may try a connection that went silent together with the first one.
const GONE_MS = 30000;
const KEPT_MS = 12 * 3600 * 1000;
let latest = null; // The server's last view.
let question = null;
let drawn = ""; // The ticket of the options on the page.
let saved = ""; // The vote that those options were last set to.
const unsent = []; // Votes that the server has not answered, oldest first.
let lost = null; // The last vote that the server refused.
let deadline = null;
let connection = null;
let offlineSince = null;
let resting = false; // The class has ended or cannot be reached, so the page shows the student's result.

const pending = () => unsent.some((vote) => vote.ticket === question?.ticket);

// Everything is written as text, never as HTML. The server says which parts are code or bold.
function write(element, spans) {
  const tags = { code: "code", bold: "b" };
  element.replaceChildren(...spans.map(([kind, text]) =>
    tags[kind] ? Object.assign(document.createElement(tags[kind]), { textContent: text }) : text));
  return element;
}

// The result outlives the teacher's app. A browser may refuse storage, and then it lasts until a reload.
function keep({ name, right, answered, missed }) {
  try {
    localStorage.setItem("result", JSON.stringify({ name, right, answered, missed, at: Date.now() }));
  } catch {}
}

function kept() {
  try {
    const result = JSON.parse(localStorage.getItem("result"));
    return Date.now() - result.at < KEPT_MS ? result : null;
  } catch {
    return null;
  }
}

// A live region is read aloud again whenever it is written, so leave it alone when nothing changed.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function show(id, fresh = false) {
  const arrived = fresh || $(id).hidden;
  for (const part of ["join", "rest", "question"]) $(part).hidden = part !== id;
  if (arrived) {
    $(id).querySelector("h1").focus();
    scrollTo(0, 0);
  }
}

function render(view) {
  // A vote's reply and the stream can overtake each other.
  const { question: next } = view;
  if (next && next.ticket === question?.ticket && next.changes < question.changes) {
    Object.assign(next, { vote: question.vote, standing: question.standing, changes: question.changes });
  }
  latest = view;
  question = next;
  resting = Boolean(view.finished || view.closed);
  keep(view);
  renderHeader(view);
  if (question) return renderQuestion();
  if (resting) return renderResult(view, view.finished ? "The class is over" : "The teacher closed the class");
  renderRest(`You joined as ${view.name}`, "Watch the projector. The next question will appear here.", []);
}

function renderHeader({ name, right, answered }) {
  setText($("name"), name);
  setText($("score"), answered ? `${right} of ${answered} right` : "");
}

function renderResult({ right, answered, missed }, title) {
  renderRest(title, answered ? `You got ${right} of ${answered} right. Only you see your score.` : "", missed);
}

function renderRest(title, text, missed) {
  if (lostHere()) lost = null;
  drawn = "";
  setText($("rest-title"), title);
  setText($("rest-text"), text);
  $("another").hidden = true;
  $("review").hidden = !missed.length;
  $("rules").replaceChildren(...missed.map(({ text, answer }) => {
    const item = write(document.createElement("li"), text);
    const label = answer.some(([, part]) => part.includes("\n")) ? "Answer:\n" : "Answer: ";
    if (answer.length) item.append(write(document.createElement("p"), [["bold", label], ...answer]));
    return item;
  }));
  show("rest");
  paintLost();
}

function renderQuestion() {
  const fresh = drawn !== question.ticket;
  if (fresh) drawOptions();
  if (fresh && lostHere()) lost = null; // The student has seen it.
  drawn = question.ticket;
  deadline = question.seconds === null ? null : performance.now() + question.seconds * 1000;
  show("question", fresh);
  tick();
  paint();
}

function drawOptions() {
  saved = "";
  setText($("number"), `Question ${question.number}${question.round > 1 ? " · talk, then vote again" : ""}`);
  setText($("pick"), question.pick === 1 ? "Pick one" : `Pick ${question.pick}`);
  write($("stem"), question.shown.stem);
  $("options").classList.toggle("preformatted", question.preformatted);
  $("listing").textContent = question.code;
  $("options").replaceChildren(...question.shown.options.map((text, position) => {
    const row = $("option").content.firstElementChild.cloneNode(true);
    row.querySelector("input").type = question.pick === 1 ? "radio" : "checkbox";
    row.querySelector(".letter").textContent = letter(position);
    write(row.querySelector(".text"), text);
    return row;
  }));
}

function paint() {
  const { key, standing, open } = question;
  $("choices").disabled = !open;
  // The options follow the saved vote, which another tab may have changed.
  const sending = unsent.find((vote) => vote.ticket === question.ticket);
  const vote = sending?.choice ?? question.vote;
  const state = `${vote}/${open}`;
  if (saved !== state) inputs().forEach((input, position) => (input.checked = Boolean(vote?.includes(position))));
  saved = state;
  inputs().forEach((input, position) => {
    if (!open) input.checked = Boolean(standing?.includes(position));
    const row = input.parentElement;
    const right = Boolean(key?.includes(position));
    const wrong = Boolean(key) && input.checked && !right;
    row.className = `option ${right ? "right" : wrong ? "wrong" : input.checked ? "picked" : ""}`;
    const verdict = right ? `✓ Right answer${input.checked ? ", your pick" : ""}` : wrong ? "✗ Your pick" : "";
    setText(row.querySelector(".verdict"), verdict);
    write(row.querySelector(".why"), question.shown.reasons?.[position] ?? []);
  });
  $("status").className = key && standing && !sending && !lostHere() ? (`${key}` === `${standing}` ? "right" : "wrong") : "";
  setText($("status"), status());
  paintLost();
}

const lostHere = () => lost !== null && lost.ticket === drawn;

// A refused vote for a question that has left the page is reported above whatever replaced it.
function paintLost() {
  const late = lost && !lostHere();
  setText($("lost"), late ? `Not counted: your vote (${letters(lost.choice)}) on question ${lost.question} came too late.` : "");
}

function status() {
  const { key, standing, vote, open, pick } = question;
  if (pending()) return open ? "Sending your vote…" : "Checking whether your vote arrived in time…";
  if (lostHere()) {
    const earlier = standing ? ` Your earlier vote, ${letters(standing)}, stands.` : "";
    return `Not counted: ${letters(lost.choice)}. ${lost.reason}${earlier}${key ? ` The answer is ${letters(key)}.` : ""}`;
  }
  if (key && !standing) return `The answer is ${letters(key)}.`;
  if (key) return `${key}` === `${standing}` ? "✓ You got it." : `✗ Incorrect. The answer is ${letters(key)}.`;
  if (!open) return standing ? `Time's up. Your vote is ${letters(standing)}.` : "Time's up.";
  const count = checked().length;
  const stands = standing ? ` Until then, your vote is ${letters(standing)}.` : "";
  if (count > pick) return `Uncheck ${count - pick}.${stands}`;
  if (count < pick && (count || standing)) return `${count ? `Pick ${pick - count} more` : "Vote again"}.${stands}`;
  return vote ? `Vote saved: ${letters(vote)}. You can still change it.` : "Tap to vote.";
}

function tick() {
  const left = deadline === null ? null : Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  setText($("timer"), left ? `${left} s` : "");
  if (left === 0 && question?.open) {
    question.open = false;
    paint();
  }
  if (offlineSince !== null && Date.now() - offlineSince > GONE_MS && latest && !resting && !pending()) {
    resting = true;
    $("offline").hidden = true;
    renderResult(latest, "The class cannot be reached");
    $("rest-text").append(" If it comes back, this page will rejoin it.");
  }
}

// Keeps trying until the server gives a real answer. `body` is called again each time.
async function post(path, body, waiting = () => {}) {
  for (;;) {
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), SILENCE_MS);
    try {
      const headers = { "Content-Type": "application/json" };
      const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(body()), signal: attempt.signal });
      if (reply.status !== 429 && reply.status < 500) return { ok: reply.ok, text: await reply.text() };
    } catch {
      // The network dropped, or the teacher's app is restarting.
    } finally {
      clearTimeout(timer);
    }
    waiting();
    await pause(1000 + Math.random() * 1000);
  }
}

// One vote is in flight at a time, so an older vote cannot arrive after a newer one.
async function sendVotes() {
  while (unsent.length) {
    let sent;
    const reply = await post("vote", () => (sent = unsent[0]));
    if (unsent[0] === sent) unsent.shift();
    const acknowledged = reply.ok && JSON.parse(reply.text).question;
    if (!reply.ok) lost = { ...sent, reason: reply.text };
    if (acknowledged && acknowledged.ticket === question?.ticket && acknowledged.changes >= question.changes) {
      const { vote, standing, changes } = acknowledged;
      Object.assign(question, { vote, standing, changes });
    }
    if (question) paint();
    else paintLost();
  }
}

async function join(code) {
  const reply = await post("join", () => ({ code }), () => setText($("refusal"), "The room is busy. Still trying…"));
  setText($("refusal"), reply.ok ? "" : reply.text);
  if (reply.ok) listen();
  else show("join");
}

// Reads server-sent events with fetch, because EventSource hides the status that says "join first".
async function readEvents(signal, onData, onView) {
  const reply = await fetch("events", { signal });
  if (!reply.ok) return reply.status;
  const reader = reply.body.getReader();
  const decoder = new TextDecoder();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    onData();
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = lines.pop();
    const newest = lines.filter(Boolean).pop();
    if (newest) onView(JSON.parse(newest.slice("data: ".length)));
  }
}

// After a silence, the first tries are quick. Later ones wait longer, in case the server is only busy.
async function listen(quickTries = 0) {
  connection?.abort();
  const mine = (connection = new AbortController());
  let watchdog = setTimeout(() => mine.abort(), quickTries ? RETRY_MS : SILENCE_MS);
  let heard = false;
  const outcome = await readEvents(mine.signal, () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => mine.abort(), SILENCE_MS);
    if (!heard && question) question.changes = 0; // After a power cut, the server may know fewer.
    heard = true;
    offlineSince = null;
    $("offline").hidden = true;
  }, render).catch(() => null);
  clearTimeout(watchdog);
  if (connection !== mine) return;
  if (outcome === 401) return unseat();
  offlineSince ??= Date.now();
  $("offline").hidden = resting; // After the class, the teacher is expected to leave.
  if (mine.signal.aborted) return listen(heard ? 2 : Math.max(0, quickTries - 1));
  await pause(1000 + Math.random() * 1000);
  if (connection === mine) listen();
}

// The server does not know this phone: it has not joined, or its class is over and another has opened.
function unseat() {
  const result = latest ?? kept();
  offlineSince = question = null;
  $("offline").hidden = true;
  if (!result?.answered) return showJoin();
  renderHeader(result);
  renderResult(result, "The class is over");
  $("another").hidden = false;
}

function showJoin() {
  renderHeader({ name: "Whiteboard" });
  show("join");
}

function start() {
  const invitation = location.hash.slice(1, 40);
  history.replaceState(null, "", location.pathname);
  if (invitation) join(invitation);
  else listen();
}

$("options").addEventListener("change", () => {
  const choice = checked();
  if (choice.length === question.pick) {
    const idle = !unsent.length;
    if (pending()) unsent.pop();
    unsent.push({ question: question.number, ticket: question.ticket, choice });
    lost = null;
    if (idle) sendVotes();
  }
  paint();
});

$("another").addEventListener("click", showJoin);

let joining = false;
$("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (joining) return;
  joining = true;
  await join($("code").value);
  joining = false;
});

// A locked phone's connection closes without an event.
const wake = () => document.hidden || !$("join").hidden || listen();
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("hashchange", start);
setInterval(tick, 250);
start();
