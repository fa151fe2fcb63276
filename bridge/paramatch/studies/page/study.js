"use strict";

const $ = (id) => document.getElementById(id);
const study = JSON.parse($("study").textContent);
const isEditing = ["post-edit", "exact"].includes(study.task);
const STORAGE_KEY = `paramatch-study-${study.id}`;
const LABELS = {
  first: "A is better",
  second: "B is better",
  equal: "Both are equal",
  correct: "It was correct as it stood",
  incorrect: "It needed editing",
};

// `sheet` is the file of answers, `order` this participant's questions, and `draft` the answer
// under way, so that a reload loses neither text nor time.
let state = null;
let clockStart = null;

// The tab's own copy outlasts a reload, and the browser's a closing.
function restore() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}

function keep() {
  try {
    for (const storage of [sessionStorage, localStorage]) {
      storage.setItem(STORAGE_KEY, JSON.stringify(state));
    }
  } catch {
    $("unsaved").hidden = false;
  }
}

function shuffled(values) {
  return values
    .map((value) => [Math.random(), value])
    .sort(([a], [b]) => a - b)
    .map(([, value]) => value);
}

function begin(event) {
  event.preventDefault();
  const group = study.task === "post-edit" ? Number($("group").value) : null;
  const own = [...study.questions.keys()].filter((n) => study.questions[n].group === group);
  const sheet = {
    study: study.id,
    participant: $("participant").value.trim(),
    professional: $("professional").checked,
    group,
    answers: [],
  };
  // Post-editing keeps its order, in which the two systems take turns.
  state = { sheet, order: group ? own : shuffled(own), draft: null };
  advance();
}

function advance() {
  keep();
  resume();
}

function resume() {
  if (!state) return show("welcome");
  if (state.sheet.answers.length === state.order.length) return show("finished", "save");
  return isEditing ? show("rest", "reveal") : ask();
}

function show(screen, focused) {
  for (const id of ["welcome", "rest", "question", "finished"]) $(id).hidden = id !== screen;
  const done = state?.sheet.answers.length ?? 0;
  const total = state?.order.length ?? 1;
  $("progress").hidden = !state;
  Object.assign($("progress"), { max: total, value: done });
  $("position").textContent = state ? `${done} of ${total} answered` : "";
  $("footer").hidden = !state || (isEditing && screen === "question");
  $("save").hidden = !done;
  $("save").classList.toggle("quiet", screen !== "finished");
  $("back").hidden = !done || isEditing;
  if (focused) $(focused).focus();
}

function ask() {
  const number = state.order[state.sheet.answers.length];
  const { query, matches } = study.questions[number];
  state.draft ??= { question: number, seconds: 0 };
  if (isEditing) {
    state.draft.keystrokes ??= { printable: 0, whitespace: 0, erase: 0 };
    $("text").value = state.draft.text ?? matches[0].target;
  }
  $("query").textContent = query;
  $("matches").replaceChildren(...matches.map(card));
  show("question", isEditing ? "text" : "question");
  clockStart = performance.now();
}

function card({ source, target }, place) {
  const article = $("match").content.cloneNode(true);
  const [heading, sourceLine, targetLine] = article.querySelectorAll("h2, p");
  heading.textContent = isEditing ? "Match" : `Match ${"AB"[place]}`;
  sourceLine.lang = study.sourceLang;
  sourceLine.hidden = !source.join("");
  source.forEach((piece, index) => {
    const tag = index % 2 ? "mark" : "span";
    sourceLine.append(Object.assign(document.createElement(tag), { textContent: piece }));
  });
  Object.assign(targetLine, { lang: study.targetLang, textContent: target });
  return article;
}

function updateDraft() {
  if (clockStart === null) return;
  const now = performance.now();
  state.draft.seconds += (now - clockStart) / 1000;
  clockStart = now;
  if (isEditing) state.draft.text = $("text").value;
  keep();
}

function answer(choice, event) {
  // The second click of a double click would answer the next question unread.
  if (event.detail > 1 || clockStart === null) return;
  updateDraft();
  clockStart = null;
  state.sheet.answers.push({ ...state.draft, choice });
  state.draft = null;
  advance();
}

function keyKind(event) {
  if (["Backspace", "Delete"].includes(event.key)) return "erase";
  // Windows reports AltGr, which types letters, as Control with Alt.
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return null;
  if ([" ", "Enter"].includes(event.key)) return "whitespace";
  const composes = ["Dead", "Process", "Unidentified"].includes(event.key);
  return composes || [...event.key].length === 1 ? "printable" : null;
}

function countKey(event) {
  const kind = keyKind(event);
  if (kind) state.draft.keystrokes[kind] += 1;
}

function save() {
  const file = new Blob([JSON.stringify(state.sheet, null, 1)], { type: "application/json" });
  const name = state.sheet.participant.replace(/[^\p{L}\p{N}]+/gu, "-");
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: `answers-${name}.json` });
  link.click();
}

function back() {
  state.sheet.answers.pop();
  state.draft = clockStart = null;
  advance();
}

function restart() {
  if (!confirm("Answers that you have not saved to a file will be lost.")) return;
  state = clockStart = null;
  $("welcome").reset();
  advance();
}

for (const element of document.querySelectorAll("[data-task]")) {
  element.hidden = !element.dataset.task.split(" ").includes(study.task);
}
for (const choice of study.choices.length ? study.choices : [null]) {
  const button = document.createElement("button");
  button.textContent = LABELS[choice] ?? "Done";
  button.addEventListener("click", (event) => answer(choice, event));
  $("choices").append(button);
}
$("group").disabled = study.task !== "post-edit";
$("query").lang = study.sourceLang;
$("text").lang = study.targetLang;
$("welcome").addEventListener("submit", begin);
$("reveal").addEventListener("click", (event) => event.detail > 1 || ask());
$("text").addEventListener("keydown", countKey);
$("text").addEventListener("input", updateDraft);
$("save").addEventListener("click", save);
$("back").addEventListener("click", back);
$("restart").addEventListener("click", restart);
addEventListener("pagehide", updateDraft);
// Chromium may give a local file an empty localStorage if it asks before its first frame.
requestAnimationFrame(() =>
  setTimeout(() => {
    state = restore();
    resume();
  }),
);
