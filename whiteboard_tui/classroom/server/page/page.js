"use strict";
const $ = (id) => document.getElementById(id);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const letter = (position) => String.fromCharCode(65 + position);
const letters = (choice) => choice.map(letter).join(" and ");
const inputs = () => [...$("options").querySelectorAll("input")];
const checked = () => inputs().flatMap((input, position) => (input.checked ? [position] : []));

const SILENCE_MS = 40000; // The server sends an event at least every 15 seconds.
let question = null; // As the server last described it.
let drawn = ""; // Which question the options on the page belong to.
let unsent = null; // The newest vote that the server has not acknowledged.
let refusal = "";
let deadline = null;
let connection = null;
let finished = false;

// Everything is written as text, never as HTML. As on the projector, it may have `code` and **bold**.
function write(element, text) {
  const parts = text.split(/`([^`\n]+)`|\*\*([^*\n]+)\*\*/).map((part, n) =>
    part && n % 3 ? Object.assign(document.createElement(n % 3 === 1 ? "code" : "b"), { textContent: part }) : part);
  element.replaceChildren(...parts.filter(Boolean));
  return element;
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
  setText($("name"), view.name);
  setText($("score"), view.answered ? `${view.right} of ${view.answered} right` : "");
  ({ question, finished } = view);
  if (question) return renderQuestion();
  drawn = "";
  setText($("rest-title"), view.finished ? "The class is over" : `You joined as ${view.name}`);
  const result = view.answered ? `You got ${view.right} of ${view.answered} right. Only you see your score.` : "";
  setText($("rest-text"), finished ? result : "Watch the projector. The next question will appear here.");
  $("review").hidden = !view.review.length;
  $("rules").replaceChildren(...view.review.map((rule) => write(document.createElement("li"), rule)));
  show("rest");
}

function renderQuestion() {
  const identity = JSON.stringify([question.number, question.round, question.stem]);
  const fresh = drawn !== identity;
  if (fresh) drawOptions();
  drawn = identity;
  deadline = question.seconds === null ? null : performance.now() + question.seconds * 1000;
  show("question", fresh);
  tick();
  paint();
}

function drawOptions() {
  refusal = "";
  setText($("number"), `Question ${question.number}${question.round > 1 ? " · talk, then vote again" : ""}`);
  setText($("pick"), question.pick === 1 ? "Pick one" : `Pick ${question.pick}`);
  write($("stem"), question.stem);
  $("listing").textContent = question.code;
  $("options").replaceChildren(...question.options.map((text, position) => {
    const row = $("option").content.firstElementChild.cloneNode(true);
    row.querySelector("input").type = question.pick === 1 ? "radio" : "checkbox";
    row.querySelector("input").checked = Boolean(question.vote?.includes(position));
    row.querySelector(".letter").textContent = letter(position);
    write(row.querySelector(".text"), text);
    return row;
  }));
}

function paint() {
  const { key, standing, open } = question;
  $("choices").disabled = !open;
  inputs().forEach((input, position) => {
    if (!open) input.checked = Boolean(standing?.includes(position));
    const row = input.parentElement;
    const right = Boolean(key?.includes(position));
    const wrong = Boolean(key) && input.checked && !right;
    row.className = `option ${right ? "right" : wrong ? "wrong" : input.checked ? "picked" : ""}`;
    const verdict = right ? `✓ Right answer${input.checked ? ", your pick" : ""}` : wrong ? "✗ Your pick" : "";
    setText(row.querySelector(".verdict"), verdict);
    write(row.querySelector(".why"), question.reasons?.[position] ?? "");
  });
  $("status").className = key && standing ? (`${key}` === `${standing}` ? "right" : "wrong") : "";
  setText($("status"), status());
}

function status() {
  const { key, standing, vote, open, pick } = question;
  if (key && !standing) return `The answer is ${letters(key)}.`;
  if (key) return `${key}` === `${standing}` ? "✓ You got it." : `✗ Incorrect. The answer is ${letters(key)}.`;
  if (!open) return standing ? `Time's up. Your vote is ${letters(standing)}.` : "Time's up.";
  if (unsent) return "Sending your vote…";
  if (refusal) return refusal;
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
}

// Keeps trying until the server gives a real answer. `body` is called again each time.
async function post(path, body, waiting = () => {}) {
  for (;;) {
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), 8000);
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
  while (unsent) {
    let sent;
    const reply = await post("vote", () => (sent = unsent));
    if (unsent === sent) unsent = null;
    if (question?.number !== sent.question) continue;
    if (reply.ok) {
      const acknowledged = JSON.parse(reply.text).question;
      question.standing = acknowledged.standing;
      if (acknowledged.round === question.round) question.vote = acknowledged.vote;
    }
    refusal = reply.ok ? "" : `Not counted. ${reply.text}`;
    paint();
  }
}

async function join(code) {
  const reply = await post("join", () => ({ code }), () => setText($("refusal"), "The room is busy. Still trying…"));
  setText($("refusal"), reply.ok ? "" : reply.text);
  if (reply.ok) listen();
  else show("join");
}

// Reads server-sent events with fetch, because EventSource hides the status that says "join first".
async function readEvents(signal, onView) {
  const reply = await fetch("events", { signal });
  if (!reply.ok) return reply.status;
  const reader = reply.body.getReader();
  const decoder = new TextDecoder();
  for (let pending = "", chunk; !(chunk = await reader.read()).done;) {
    const messages = (pending + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    pending = messages.pop();
    if (messages.length) onView(JSON.parse(messages.pop().slice("data: ".length)));
  }
}

async function listen() {
  connection?.abort();
  const mine = (connection = new AbortController());
  let watchdog = setTimeout(() => mine.abort(), SILENCE_MS);
  const outcome = await readEvents(mine.signal, (view) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => mine.abort(), SILENCE_MS);
    $("offline").hidden = true;
    render(view);
  }).catch(() => null);
  clearTimeout(watchdog);
  if (connection !== mine) return;
  $("offline").hidden = outcome === 401 || finished; // After the class, the teacher is expected to leave.
  if (outcome === 401) {
    setText($("name"), "Whiteboard");
    setText($("score"), "");
    return show("join");
  }
  await pause(1000 + Math.random() * 1000);
  if (connection === mine) listen();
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
    const idle = !unsent;
    unsent = { question: question.number, choice };
    if (idle) sendVotes();
  }
  paint();
});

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
