"use strict";
// Draws the grid and the opened case from the embedded JSON. Every string goes in as text. The one
// exception is a reply's `html`, which markdown-it made with raw HTML, images and links turned off.

const [legend, ...cases] = JSON.parse(document.getElementById("data").textContent);
const { words, criteria, compared } = legend;
const names = new Map(legend.names);
const byId = new Map(cases.map((each) => [each.id, each]));
const dialog = document.querySelector("dialog");
const PAGE = 100;

function el(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value !== false) node.setAttribute(key, value);
  }
  for (const child of children.flat(3)) if (child) node.append(child);
  return node;
}

const prose = (text) => text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? el("code", {}, part) : part));
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const linkTo = (each) => `#case=${encodeURIComponent(each.id)}`;
const badge = (kind, text = words[kind]) => el(`span.badge.${kind}`, {}, text);
const gradeOf = (side, name) => (side && Object.hasOwn(side.grades, name) ? side.grades[name] : null);

// ---- Grades

const SIGNS = { passed: "✓", failed: "✗", not_graded: "?", not_applicable: "·" };
const kindOf = (grade) =>
  !grade ? "not_applicable" : grade[0] === null ? "not_graded" : grade[0] ? "passed" : "failed";

function sign(grade) {
  const kind = kindOf(grade);
  const label = { role: "img", "aria-label": words[kind], title: grade?.[1] || words[kind] };
  return el(`span.sign.${kind}`, label, SIGNS[kind]);
}

function gradeCell(each, name) {
  const [before, now] = [gradeOf(each.base, name), gradeOf(each.head, name)];
  const moved = before && now && before[0] !== now[0];
  const was = moved && el("span.was", {}, sign(before), el("span", { "aria-label": words.was }, "→"));
  return el(now ? "td.grade" : "td.grade.none", { "data-name": names.get(name) }, was, sign(now));
}

// ---- The grid

const FILTERS = {
  all: () => true,
  critical: (each) => each.errors?.some((error) => error.present),
  lost: (each) => each.move === "lost",
  gained: (each) => each.move === "gained",
  unstable: (each) => each.move === "unstable",
  failed: (each) => each.standing === "failed",
  unjudged: (each) => each.standing === "not_evaluated" || each.standing === "not_graded",
};
// What needs a reader comes first; the rest keeps the suite's order.
const URGENCY = [
  (each) => each.errors?.some((error) => error.status === "new" || error.status === "masked"),
  ...["lost", "critical", "unjudged", "gained", "unstable", "failed", "all"].map((f) => FILTERS[f]),
];
for (const each of cases) each.rank = URGENCY.findIndex((test) => test(each));
cases.sort((a, b) => a.rank - b.rank);

const view = { filter: "all", tag: "", q: "" };
let matching = cases;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/’/g, "'");

function searchable(each) {
  const sides = [each.head, each.base].filter(Boolean);
  const trials = sides.flatMap((side) => side.trials);
  const said = trials.flatMap((trial) => trial.turns ?? []).flatMap((turn) => [
    turn.text, turn.sources, turn.calls?.map((call) => [call.tool, call.args]),
  ]);
  const reasons = sides.map((side) => Object.values(side.grades).map((grade) => grade[1]));
  const errors = [each.errors?.map((error) => error.text), trials.map((trial) => trial.fault)];
  const parts = [each.id, each.title, each.tags, each.question, each.why, said, reasons, errors];
  return folded(parts.flat(4).join("\n"));
}

function matches(each, terms) {
  if (!FILTERS[view.filter](each) || (view.tag && !each.tags?.includes(view.tag))) return false;
  return terms.every((term) => (each.text ??= searchable(each)).includes(term));
}

function row(each) {
  const name = el("a", { href: linkTo(each) }, each.title || each.id);
  const under = each.title ? [each.id, ...(each.tags ?? [])].join(" · ") : each.question?.[0];
  const errors = (each.errors ?? []).map((error) =>
    badge(error.status, error.status === "seen" ? error.name : `${error.name} · ${words[error.status]}`));
  return el("tr", { onclick: (event) => event.target.closest("a") || name.click() },
    el("th", { scope: "row" }, name, el("small", {}, under?.slice(0, 200))),
    el("td.errors", {}, errors),
    criteria.map((criterion) => gradeCell(each, criterion)),
    el("td.result", {}, badge(each.standing), each.move && badge(each.move)));
}

const chips = Object.entries(FILTERS).flatMap(([filter, test]) => {
  const count = cases.filter(test).length;
  const usual = ["all", "critical", ...(compared ? ["lost", "gained", "unstable"] : [])];
  if (!count && !usual.includes(filter)) return [];
  const attributes = { "data-filter": filter, onclick: () => choose({ filter }) };
  return el("button", attributes, capitalised(words[filter]), " ", el("small", {}, `${count}`));
});
const allTags = [...new Set(cases.flatMap((each) => each.tags ?? []))].sort();
const tags = el("select", { "aria-label": words.every_tag, onchange: () => choose({ tag: tags.value }) },
  el("option", { value: "" }, words.every_tag), allTags.map((tag) => el("option", { value: tag }, tag)));
const search = el("input", {
  type: "search", placeholder: words.search, "aria-label": words.search,
  oninput: () => choose({ q: search.value }),
});
const body = el("tbody");
const counter = el("span", { role: "status" });
const more = el("button", { onclick: () => showMore() }, words.show_more);
const columns = [words.case, words.critical_errors, ...criteria.map((name) => names.get(name)), words.result];

document.getElementById("cases").append(
  el("div.tools", {}, el("div.chips", {}, chips), allTags.length > 0 && tags, search),
  el("div.wide", {}, el("table.grid", {},
    el("thead", {}, el("tr", {}, columns.map((name) => el("th", { scope: "col" }, name)))), body)),
  el("p.counter", {}, counter, more));

function drawUpTo(count) {
  for (const each of matching.slice(body.rows.length, count)) body.append(row(each));
  const shown = words.shown.replace("%1", body.rows.length).replace("%2", matching.length);
  counter.textContent = matching.length ? shown : words.no_match;
  more.hidden = body.rows.length === matching.length;
}

function showMore() {
  const next = body.rows.length;
  drawUpTo(next + 5 * PAGE);
  body.rows[next].querySelector("a").focus();
}

function drawGrid() {
  const terms = folded(view.q).split(/\s+/).filter(Boolean);
  matching = cases.filter((each) => matches(each, terms));
  for (const chip of chips) chip.setAttribute("aria-pressed", chip.dataset.filter === view.filter);
  tags.value = view.tag;
  if (search.value !== view.q) search.value = view.q;
  body.replaceChildren();
  drawUpTo(PAGE);
}

function choose(change) {
  Object.assign(view, change);
  drawGrid();
  rememberView();
}

function rememberView() {
  const set = Object.entries(view).filter(([key, value]) => value && !(key === "filter" && value === "all"));
  history.replaceState(null, "", set.length ? `#${new URLSearchParams(set)}` : location.href.split("#")[0]);
}

// ---- The words that differ

function tokensOf(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const tokens = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const found of node.data.matchAll(/[\p{L}\p{M}\p{N}_]+|\S/gu)) {
      tokens.push({ node, text: found[0], start: found.index, end: found.index + found[0].length });
    }
  }
  return tokens;
}

// Sets `shared` on the longest common subsequence. Past a size, only the common ends count.
function findShared(a, b) {
  let [from, n, m] = [0, a.length, b.length];
  const share = (i, j) => (a[i].shared = b[j].shared = true);
  while (from < n && from < m && a[from].text === b[from].text) share(from, from++);
  while (from < n && from < m && a[n - 1].text === b[m - 1].text) share(--n, --m);
  if ((n - from) * (m - from) > 4e6) return;
  const width = m - from + 1;
  const best = new Uint16Array((n - from + 1) * width);
  const at = (i, j) => (i - from) * width + j - from;
  for (let i = n - 1; i >= from; i--) {
    for (let j = m - 1; j >= from; j--) {
      const skipping = Math.max(best[at(i + 1, j)], best[at(i, j + 1)]);
      best[at(i, j)] = a[i].text === b[j].text ? best[at(i + 1, j + 1)] + 1 : skipping;
    }
  }
  for (let [i, j] = [from, from]; i < n && j < m; ) {
    if (a[i].text === b[j].text) share(i++, j++);
    else if (best[at(i + 1, j)] >= best[at(i, j + 1)]) i++;
    else j++;
  }
}

function markWords(left, right) {
  const sides = [left, right].map(tokensOf);
  findShared(...sides);
  for (const tokens of sides) {
    // From the end, so that earlier offsets stay true.
    for (let i = tokens.length - 1; i >= 0; i--) {
      if (tokens[i].shared) continue;
      const { node, end } = tokens[i];
      while (i > 0 && !tokens[i - 1].shared && tokens[i - 1].node === node) i--;
      node.splitText(end);
      const run = node.splitText(tokens[i].start);
      run.replaceWith(el("mark", {}, run.data));
    }
  }
}

function markDifferences(left, right) {
  const all = (side, selector) => [...side.querySelectorAll(selector)];
  const [before, after] = [left, right].map((side) => all(side, ".reply"));
  before.forEach((reply, i) => after[i] && markWords(reply, after[i]));
  for (const [side, other] of [[left, right], [right, left]]) {
    const theirs = all(other, ".fact").map((fact) => fact.textContent);
    for (const fact of all(side, ".fact")) {
      const twin = theirs.indexOf(fact.textContent);
      if (twin < 0) fact.classList.add("differs");
      else theirs.splice(twin, 1);
    }
  }
}

// ---- One case

let opened = null;
let asWritten = false;

function replyOf(turn) {
  if (!turn.text) return el("div.reply.muted", {}, words.empty_reply);
  if (!turn.html || asWritten) return el("div.reply.written", {}, turn.text);
  const reply = el("div.reply");
  reply.innerHTML = turn.html;
  return reply;
}

function callOf(call) {
  const what = el("span.fact", {}, el("b", {}, call.tool), call.args && ` ${call.args}`,
    call.error && el("span.down", {}, ` ✗ ${call.error}`));
  if (!call.result) return el("div.call", {}, what);
  return el("details.call", {}, el("summary", {}, what), el("pre", {}, `${words.returned} ${call.result}`));
}

function turnOf(turn, question) {
  const flags = ["refused", "escalated"].filter((flag) => turn[flag]).map((flag) => words[flag]);
  if (turn.category) flags.push(`${words.category} ${turn.category}`);
  const facts = (texts) => texts.map((text) => el("span.fact", {}, text));
  return [
    el("div.user", {}, question),
    turn.calls?.map(callOf),
    replyOf(turn),
    turn.reasoning && el("details.under", {}, el("summary", {}, words.reasoning), el("pre", {}, turn.reasoning)),
    turn.sources && el("p.under", {}, words.sources, " ", facts(turn.sources)),
    flags.length > 0 && el("p.under", {}, facts(flags)),
  ];
}

const gradeLine = (label, grade) =>
  el("li", {}, sign(grade), el("span", {}, el("b", {}, label), " ", prose(grade[1])));
const gradeLines = (grades) =>
  Object.entries(grades).map(([name, grade]) => gradeLine(names.get(name) ?? name, grade));

function conversationOf(trial, each) {
  const turns = trial?.turns ?? [];
  const fault = !trial || trial.fault;
  return el("div.conversation", {},
    turns.map((turn, i) => turnOf(turn, each.question?.[i])),
    fault && el("div.user", {}, each.question?.[turns.length]),
    fault && el("p.fault", {}, el("b", {}, words.no_answer), " ", prose(trial?.fault ?? "")),
    trial?.log && el("details", {}, el("summary", {}, words.log), el("pre", {}, trial.log)),
    trial?.flaws && el("p.under", {}, trial.flaws.map((flaw) => badge("unstable", words[flaw]))),
    trial?.state && [el("h4", {}, words.state), trial.state.map(([path, before, after]) =>
      el("div.call", {}, el("span.fact", {}, el("b", {}, path), ` ${before || "∅"} → ${after || "∅"}`)))]);
}

function gradesOf(side, trial) {
  const lines = gradeLines(trial?.grades ?? (trial?.fault ? {} : side.grades));
  const advice = (trial?.advice ?? []).map(([name, ...grade]) => gradeLine(names.get(name) ?? name, grade));
  return el("div", {},
    lines.length > 0 && [el("h4", {}, words.grades), el("ul.grades", {}, lines)],
    trial?.critical && el("p", {}, trial.critical.map((name) => badge("seen", `${words.critical} · ${name}`))),
    advice.length > 0 && [el("h4", {}, words.advisory), el("ul.grades.advisory", {}, advice)]);
}

function trialPicker(key, side) {
  const buttons = side.trials.map((trial, i) => {
    const kind = trial.fault ? "not_graded" : trial.resolved ? "passed" : "failed";
    const label = [`${words.trial} ${i + 1}`, trial.fault ? words.no_answer : words[kind], trial.extra && words.extra];
    const title = label.filter(Boolean).join(" · ");
    const pick = () => {
      side.shown = i;
      drawSides();
      dialog.querySelector(`.${key} [aria-pressed=true]`).focus();
    };
    const attributes = { title, "aria-label": title, "aria-pressed": `${i === side.shown}`, onclick: pick };
    return el(`button.sign.${kind}${trial.extra ? ".extra" : ""}`, attributes, SIGNS[kind]);
  });
  return el("span.trials", { role: "group", "aria-label": words.trials }, el("small", {}, words.trials), buttons);
}

function sideOf(key) {
  const side = opened[key];
  const trial = side.trials[side.shown];
  return el(`section.side.${key}`, {},
    el("div.side-title", {}, el("h3", {}, key === "base" ? "main" : capitalised(words.head)),
      badge(side.standing), side.trials.length > 1 && trialPicker(key, side)),
    conversationOf(trial, opened), gradesOf(side, trial));
}

function drawSides() {
  const sides = ["base", "head"].filter((key) => opened[key]).map(sideOf);
  if (sides.length === 2 && !sides.some((side) => side.querySelector(".fault"))) markDifferences(...sides);
  dialog.querySelector(".sides").replaceChildren(...sides);
}

function step(by) {
  const list = matching.includes(opened) ? matching : cases;
  const next = list[list.indexOf(opened) + by];
  if (!next) return;
  history.replaceState(null, "", linkTo(next));
  openCase(next);
  dialog.querySelector(by > 0 ? ".next" : ".previous").focus();
}

function openCase(each) {
  opened = each;
  const note = (key, text) => text && el("div", {}, el("dt", {}, words[key]), el("dd", {}, text));
  const button = (key, text, onclick) =>
    el(`button.${key}`, { "aria-label": words[key], title: words[key], onclick }, text);
  const hasMarkdown = [each.head, each.base].some((side) =>
    side?.trials.some((trial) => trial.turns?.some((turn) => turn.html)));
  const toggle = (event) => {
    asWritten = event.target.checked;
    drawSides();
  };
  dialog.replaceChildren(el("article", {},
    el("header", {},
      el("div", {},
        el("h2", { id: "case-title", tabindex: -1 }, each.title || each.id, " ", each.move && badge(each.move)),
        el("small", {}, [each.id, ...(each.tags ?? []), each.place].filter(Boolean).join(" · "))),
      button("previous", "←", () => step(-1)), button("next", "→", () => step(1)),
      button("close", "✕", () => dialog.close())),
    (each.errors ?? []).map((error) =>
      el(`p.error.${error.status}`, {}, badge(error.status), " ", prose(capitalised(error.text)))),
    el("dl", {}, note("why", each.why), note("reference", each.reference), note("rule", each.rule),
      note("context", each.context && el("code", {}, each.context))),
    el("div.sides"),
    hasMarkdown && el("label", {}, el("input", { type: "checkbox", checked: asWritten, onchange: toggle }), words.as_written)));
  drawSides();
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
  dialog.scrollTop = 0;
}

// ---- Addresses, keys and paper

function follow() {
  const asked = new URLSearchParams(location.hash.slice(1));
  if (byId.has(asked.get("case"))) return openCase(byId.get(asked.get("case")));
  if (dialog.open) dialog.close();
  if (Object.keys(view).some((key) => asked.has(key))) {
    const filter = Object.hasOwn(FILTERS, asked.get("filter")) ? asked.get("filter") : "all";
    Object.assign(view, { filter, tag: asked.get("tag") ?? "", q: asked.get("q") ?? "" });
    drawGrid();
  }
  if (asked.has("case")) counter.textContent = words.no_such_case;
}

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("close", () => {
  if (dialog.open) return; // another case was opened meanwhile
  if (location.hash === linkTo(opened)) rememberView();
  body.rows[matching.indexOf(opened)]?.querySelector("a").focus({ preventScroll: true });
});
addEventListener("hashchange", follow);
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const vertical = event.key === "ArrowUp" || event.key === "ArrowDown";
  if (dialog.open) {
    if (by && !vertical) step(by);
  } else if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  } else if (vertical && body.contains(event.target)) {
    event.preventDefault();
    body.rows[event.target.closest("tr").sectionRowIndex + by]?.querySelector("a").focus();
  }
});
let unfolded = [];
addEventListener("beforeprint", () => {
  drawUpTo(10 * PAGE);
  unfolded = [...document.querySelectorAll("details:not([open], .call)")];
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));

for (const added of document.querySelectorAll(".hunk del + ins")) markWords(added.previousElementSibling, added);
drawGrid();
follow();
if (location.hash.includes("=") && !dialog.open) counter.closest("section").scrollIntoView();
