"use strict";
// Steps through the tableaux that app/export/web_page.cpp has stored. Only the pictures are markup.

const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const tableaux = data.tableaux;
const grouped = number => number.toLocaleString("en");

let at = 0;
// Whether the tableau's question is up, and its step still hidden.
let asking = false;
const revealed = new Set();
const picks = new Map();
let listedSource = -1;
let hashTimer;
let recentHashes = 0;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

const prose = parts => parts.map((part, index) => (index % 2 ? make("code", "", part) : part));

// Scrolls one pane only: scrollIntoView would move the page of a phone as well.
function scrollPane(pane, top, bottom, margin) {
  if (top - margin < pane.scrollTop || bottom + margin > pane.scrollTop + pane.clientHeight) {
    pane.scrollTop = top - Math.max((pane.clientHeight - (bottom - top)) / 2, margin);
  }
}

function markCurrent(pane, element) {
  pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
  element?.setAttribute("aria-current", "step");
  if (element) scrollPane(pane, element.offsetTop, element.offsetTop + element.offsetHeight, pane.clientHeight / 6);
}

function showPicture(tableau) {
  const { top, height, marks, focus } = asking ? tableau.before : tableau.picture;
  let markup = "";
  for (let run = 0; run < marks.length; run += 2) {
    markup += data.marks.slice(marks[run], marks[run] + marks[run + 1]).join("");
  }
  const picture = byId("picture");
  picture.setAttribute("viewBox", `0 ${top} ${data.width} ${height}`);
  picture.setAttribute("aria-label", `Memory ${asking ? "before" : "after"} ${tableau.call}`);
  picture.innerHTML = markup;
  const arrays = byId("arrays");
  arrays.hidden = asking || !tableau.arrays;
  arrays.innerHTML = arrays.hidden ? "" : tableau.arrays;
  if (!arrays.hidden && !tableau.findings.length) {
    byId("stage").scrollTop = 0;
  } else if (focus.length) {
    // Both ends of a copy, if they fit.
    const stage = byId("stage");
    const edges = focus.map(edge => arrays.offsetHeight + edge * picture.getBoundingClientRect().width / data.width);
    const both = [Math.min(...edges), Math.max(...edges)];
    scrollPane(stage, ...(both[1] - both[0] <= stage.clientHeight ? both : edges.slice(0, 2)), 0);
  }
}

function questionCard(remark) {
  const buttons = remark.choices.map((choice, index) => {
    const right = !asking && index === remark.answer;
    const letter = index < 26 ? String.fromCharCode(65 + index) : String(index + 1);
    const button = make("button", right ? "right" : "", make("b", "", letter), ...prose(choice));
    if (right) button.append(" ✓");
    button.disabled = !asking;
    button.setAttribute("aria-pressed", picks.get(remark) === index);
    button.onclick = () => {
      picks.set(remark, index);
      show(at, tableaux[at].remarks.some(other => other.choices.length && !picks.has(other)));
      byId("next").focus({ preventScroll: true });
    };
    return button;
  });
  const card = make("div", "card question", make("p", "", ...prose(remark.question)),
                    make("div", "choices", ...buttons));
  if (asking) {
    card.append(make("p", "aside", buttons.length ? "Pick an answer, or press Reveal."
                                                  : "Make your prediction, then press Reveal."));
  } else if (picks.has(remark) && remark.answer >= 0) {
    card.append(make("p", "aside", picks.get(remark) === remark.answer
      ? "You were right." : "Not quite: the tick marks what happened."));
  }
  return card;
}

function findingCard(finding) {
  const severity = finding.error ? "Error" : "Warning";
  return make("div", `card ${severity.toLowerCase()}`,
    make("div", "line", make("h3", "", `${severity}: ${finding.title}`), make("span", "aside", finding.kind)),
    make("dl", "", ...finding.rows.flatMap(([name, text]) => [make("dt", "", name), make("dd", "", text)])));
}

function showStory(tableau) {
  const sides = "The host (the CPU) has its memory on the left, and the device (the GPU) on the right.";
  const notes = [...(at === 0 ? [sides, ...data.notices] : []), tableau.fold,
                 tableau.picture.partial && "The picture is long, so this is the part around the step."];
  const cards = notes.filter(Boolean).map(note => make("p", "aside", note));
  cards.push(make("div", "card call",
    make("div", "line", make("code", "", tableau.call), make("span", "aside", asking ? "about to run" : tableau.result)),
    make("p", "", asking ? "" : tableau.caption)));
  for (const remark of tableau.remarks) {
    if (remark.question.length) cards.push(questionCard(remark));
    if (remark.text.length && !asking) cards.push(make("div", "card remark", make("p", "", ...prose(remark.text))));
  }
  if (!asking) cards.push(...tableau.findings.map(findingCard));
  byId("story").replaceChildren(...cards);
  byId("story").scrollTop = 0;
}

function sourceLine([text, ...tokens]) {
  const line = make("li", "");
  // A line that wraps goes on a little right of where it starts.
  const indent = /^\s*/.exec(text)[0].replaceAll("\t", "    ").length;
  line.style.setProperty("--hang", `${Math.min(indent + 2, 14)}ch`);
  let done = 0;
  for (let index = 0; index < tokens.length; index += 3) {
    const [start, length, kind] = tokens.slice(index, index + 3);
    line.append(text.slice(done, start), make("span", `token${kind}`, text.slice(start, start + length)));
    done = start + length;
  }
  line.append(text.slice(done));
  return line;
}

function showSource(tableau) {
  const source = data.sources[tableau.source];
  if (!source) return;
  const pane = byId("source");
  if (listedSource !== tableau.source) {
    listedSource = tableau.source;
    byId("source-name").textContent = source.name;
    pane.replaceChildren();
    source.lines.forEach(line => pane.append(sourceLine(line)));
  }
  pane.querySelectorAll(".blamed").forEach(line => line.classList.remove("blamed"));
  for (const finding of asking ? [] : tableau.findings) {
    if (finding.file === source.name) pane.children[finding.line - 1]?.classList.add("blamed");
  }
  markCurrent(pane, pane.children[tableau.line - 1]);
}

// A tableau's output was printed before its call, so it gives no answer away.
function showOutput() {
  const pane = byId("output");
  const text = tableaux.slice(0, at + 1).map(tableau => tableau.output).join("");
  if (pane.textContent !== text) {
    pane.textContent = text;
    pane.scrollTop = pane.scrollHeight;
  }
}

// A finding is flagged only once it would spoil no question.
function labelEntry(index) {
  const tableau = tableaux[index];
  const open = tableau.before && !revealed.has(index);
  const flag = open ? make("span", "", "? ") : tableau.findings.length ? make("span", "fault", "✕ ") : "";
  entries[index].replaceChildren(make("b", "", grouped(tableau.step)), flag, tableau.call);
}

const entries = tableaux.map((tableau, index) => {
  const list = byId("list");
  if (tableau.fold) list.append(make("li", "aside", `⋯ ${tableau.fold}`));
  if (tableau.section !== (tableaux[index - 1]?.section ?? "")) list.append(make("li", "aside section", tableau.section));
  const button = make("button", "");
  button.title = tableau.call;
  button.onclick = () => jump(index);
  list.append(make("li", "", button));
  return button;
});

function showControls(tableau) {
  const count = `${tableau.name} of ${grouped(data.steps)}`;
  const ended = at === tableaux.length - 1;
  byId("count").textContent = count;
  byId("slider").value = at;
  byId("slider").setAttribute("aria-valuetext", count);
  byId("next").textContent = asking ? "Reveal" : "Next";
  const idle = { first: at === 0, back: at === 0 && (asking || !tableau.before), next: ended && !asking, last: ended };
  for (const id in idle) byId(id).setAttribute("aria-disabled", idle[id]);
  // The list is one stop for the Tab key.
  const focused = entries.includes(document.activeElement);
  entries.forEach((entry, index) => { entry.tabIndex = index === at ? 0 : -1; });
  if (focused) entries[at].focus({ preventScroll: true });
  labelEntry(at);
  markCurrent(byId("list"), entries[at]);
}

const writeHash = () => history.replaceState(null, "", `#${tableaux[at].step}`);

function show(index, ask) {
  at = index;
  const tableau = tableaux[at];
  asking = Boolean(ask && tableau.before);
  if (asking && revealed.delete(at)) tableau.remarks.forEach(remark => picks.delete(remark));
  if (!asking) revealed.add(at);
  showStory(tableau); // first, as it decides how much room the picture has
  showPicture(tableau);
  showOutput();
  showSource(tableau);
  showControls(tableau);
  // Browsers refuse a flood of changes to the address, as from a key that is held down.
  clearTimeout(hashTimer);
  if (++recentHashes <= 20) writeHash();
  hashTimer = setTimeout(() => {
    recentHashes = 0;
    writeHash();
  }, 400);
}

const jump = index => show(index, !revealed.has(index));

// A step that is left out gives the next one that is not.
function jumpToStep(step) {
  const index = tableaux.findIndex(tableau => tableau.step >= step);
  jump(index < 0 ? tableaux.length - 1 : index);
}

const moves = {
  first: () => jump(0),
  last: () => jump(tableaux.length - 1),
  next() {
    if (asking) show(at, false);
    else if (at + 1 < tableaux.length) jump(at + 1);
  },
  back() {
    if (!asking && tableaux[at].before) show(at, true);
    else if (at > 0) jump(at - 1);
  },
};
const keys = {
  ArrowRight: "next", ArrowDown: "next", PageDown: "next", " ": "next",
  ArrowLeft: "back", ArrowUp: "back", PageUp: "back", Home: "first", End: "last",
};
const stepInHash = () => Number(/^#(\d+)$/.exec(location.hash)?.[1]);

for (const id in moves) byId(id).onclick = moves[id];
byId("slider").max = tableaux.length - 1;
byId("slider").oninput = event => jump(Number(event.target.value));
byId("zoom").onclick = () => {
  byId("zoom").setAttribute("aria-pressed", byId("stage").classList.toggle("enlarged"));
  showPicture(tableaux[at]);
};
addEventListener("keydown", event => {
  // Up and down scroll a pane that has the focus, and the space bar presses a button.
  const panes = "#stage, #story, #source, #output";
  const owner = { ArrowUp: panes, ArrowDown: panes, " ": "button" }[event.key];
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (owner && event.target.matches?.(owner)) return;
  event.preventDefault();
  moves[keys[event.key]]();
});
addEventListener("hashchange", () => {
  if (stepInHash() && stepInHash() !== tableaux[at].step) jumpToStep(stepInHash());
});

byId("source-pane").hidden = data.sources.length === 0;
byId("output-pane").hidden = !tableaux.some(tableau => tableau.output);
tableaux.forEach((tableau, index) => labelEntry(index));
jumpToStep(stepInHash() || data.start);
