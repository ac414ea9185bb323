"use strict";
// Draws the grid and the opened case from the embedded JSON. Every string goes in as text. The one
// exception is a reply's `html`, which markdown-it made with raw HTML, images and links turned off.

const [legend, ...cases] = JSON.parse(document.getElementById("data").textContent);
const { words, criteria, compared } = legend;
const names = new Map(legend.names);
const tools = new Map(legend.tools);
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
const badge = (kind, text = words[kind]) => el(`span.badge.${kind}`, {}, text);
const gradeOf = (side, name) => (side && Object.hasOwn(side.grades, name) ? side.grades[name] : null);

// ---- The view, all of which stands in the address

const NO_FILTER = { filter: "", tag: "", q: "" };
const NO_CASE = { case: "", trial: "", main_trial: "", written: "" };
const BLANK = { ...NO_FILTER, at: "", ...NO_CASE };
let view = BLANK;

const addressOf = (change) =>
  `#${new URLSearchParams(Object.entries({ ...view, ...change }).filter(([, value]) => value))}`;

function read(hash) {
  const asked = new URLSearchParams(hash.slice(1));
  const place = ["edit", "cases"].find((name) => asked.has(name)); // a plain anchor
  const named = [...asked].filter(([key]) => Object.hasOwn(BLANK, key));
  return { ...(place && { at: place }), ...Object.fromEntries(named) };
}

// A link changes a part of the view, and keeps the rest.
function aim(link, change) {
  link.change = { ...NO_CASE, ...change };
  link.setAttribute("href", addressOf(link.change));
  return link;
}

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

let matching = cases;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/’/g, "'");

function searchable(each) {
  const sides = [each.head, each.base].filter(Boolean);
  const trials = sides.flatMap((side) => side.trials);
  const said = trials.flatMap((trial) => trial.turns ?? []).flatMap((turn) => [
    turn.text, turn.sources, turn.calls?.map((call) => [call.tool, tools.get(call.tool), call.args]),
  ]);
  const reasons = sides.map((side) => Object.values(side.grades).map((grade) => grade[1]));
  const errors = [each.errors?.map((error) => error.text), trials.map((trial) => trial.fault)];
  const parts = [each.id, each.title, each.tags, each.question, each.why, said, reasons, errors];
  return folded(parts.flat(4).join("\n"));
}

function row(each) {
  const name = aim(el("a", {}, each.title || each.id), { case: each.id });
  const under = each.title ? [each.id, ...(each.tags ?? [])].join(" · ") : each.question?.[0];
  const errors = (each.errors ?? []).map((error) =>
    badge(error.status, error.status === "seen" ? error.name : `${error.name} · ${words[error.status]}`));
  const onclick = (event) => event.target.closest("a") || (getSelection().isCollapsed && name.click());
  return el("tr", { onclick },
    el("th", { scope: "row" }, name, el("small", {}, under?.slice(0, 200))),
    el("td.errors", {}, errors),
    criteria.map((criterion) => gradeCell(each, criterion)),
    el("td.result", {}, badge(each.standing), each.move && badge(each.move)));
}

const chips = Object.keys(FILTERS).map((filter) => {
  const onclick = () => choose({ filter: filter === "all" ? "" : filter });
  return el("button", { "data-filter": filter, onclick }, capitalised(words[filter]), " ", el("small"));
});
const usual = ["all", "critical", ...(compared ? ["lost", "gained", "unstable"] : [])];
const offered = Object.keys(FILTERS).filter((name) => usual.includes(name) || cases.some(FILTERS[name]));
const allTags = [...new Set(cases.flatMap((each) => each.tags ?? []))].sort();
const tags = el("select", { "aria-label": words.every_tag, onchange: () => choose({ tag: tags.value }) });
const search = el("input", {
  type: "search", placeholder: words.search, "aria-label": words.search,
  oninput: () => choose({ q: search.value }),
});
const clear = el("button.clear", { onclick: () => (choose(NO_FILTER), chips[0].focus()) }, words.clear);
const body = el("tbody");
const counter = el("span", { role: "status" });
const more = el("button", { onclick: () => showMore() }, words.show_more);
const columns = [words.case, words.critical_errors, ...criteria.map((name) => names.get(name)), words.result];

document.getElementById("cases").append(
  el("div.tools", {}, el("div.chips", {}, chips), tags, search, clear),
  el("div.wide", { tabindex: 0 }, el("table.grid", {},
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

// Each count is the number of rows that choosing it would leave.
function drawGrid() {
  const terms = folded(view.q).split(/\s+/).filter(Boolean);
  const found = cases.filter((each) => terms.every((term) => (each.text ??= searchable(each)).includes(term)));
  const tagged = view.tag ? found.filter((each) => each.tags?.includes(view.tag)) : found;
  const chosen = view.filter || "all";
  matching = tagged.filter(FILTERS[chosen]);
  for (const chip of chips) {
    const { filter } = chip.dataset;
    chip.setAttribute("aria-pressed", filter === chosen);
    chip.hidden = filter !== chosen && !offered.includes(filter);
    chip.lastChild.textContent = tagged.filter(FILTERS[filter]).length;
  }
  const filtered = found.filter(FILTERS[chosen]);
  const counts = new Map(["", ...allTags, view.tag].map((tag) => [tag, 0]));
  for (const tag of filtered.flatMap((each) => ["", ...new Set(each.tags)])) counts.set(tag, counts.get(tag) + 1);
  tags.replaceChildren(...[...counts].map(([tag, count]) => new Option(`${tag || words.every_tag} (${count})`, tag)));
  tags.value = view.tag;
  tags.hidden = counts.size === 1;
  if (search.value !== view.q) search.value = view.q;
  clear.disabled = !(view.filter || view.tag || view.q);
  body.replaceChildren();
  drawUpTo(PAGE);
}

const choose = (change) => amend({ ...change, at: "", ...NO_CASE });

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

// What is left once the calls that kept their turn and order are paired has moved, or is on one side only.
function markCalls(left, right) {
  const [before, after] = [left, right].map((side) => [...side.querySelectorAll(".call")].map((node) =>
    ({ node, ...node.call, text: `${node.call.turn} ${node.call.asked}` })));
  findShared(before, after);
  const note = (pair, word) => pair.forEach(({ node }) => node.firstChild.append(badge("other", words[word])));
  const alike = [
    (a, b) => a.shared && b.shared,
    (a, b) => a.text === b.text,
    (a, b) => a.asked === b.asked,
  ];
  for (const test of alike) {
    for (const call of before) {
      const twin = !call.paired && after.find((each) => !each.paired && test(call, each));
      if (!twin) continue;
      call.paired = twin.paired = true;
      if (!call.shared) note([call, twin], call.turn === twin.turn ? "other_order" : "other_turn");
      if (call.got === twin.got) continue;
      note([call, twin], "other_result");
      markWords(call.node.lastChild, twin.node.lastChild);
    }
  }
  for (const call of [...before, ...after]) if (!call.paired) call.node.querySelector(".asked").classList.add("differs");
}

function markDifferences(left, right) {
  const all = (side, selector) => [...side.querySelectorAll(selector)];
  const [before, after] = [left, right].map((side) => all(side, ".reply"));
  before.forEach((reply, i) => after[i] && markWords(reply, after[i]));
  markCalls(left, right);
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

const TRIAL = { head: "trial", base: "main_trial" };
const LONG_TITLE = 50;
let opened = null;

function replyOf(turn) {
  if (!turn.text) return el("div.reply.muted", {}, words.empty_reply);
  if (!turn.html || view.written) return el("div.reply.written", {}, turn.text);
  const reply = el("div.reply");
  reply.innerHTML = turn.html;
  if (reply.querySelector("table")) reply.tabIndex = 0; // so that the arrows can scroll it
  return reply;
}

function callOf(call, turn) {
  const got = [
    call.result && `${words.returned} ${call.result}`,
    call.error && el("span.down", {}, `${call.result ? "\n" : ""}✗ ${call.error}`),
  ];
  const node = el("div.call", {},
    el("div", {}, badge("turn", `${words.turn} ${turn}`),
      tools.has(call.tool) && el("span.named", {}, `${tools.get(call.tool)} `),
      el("span.asked", {}, el("b", {}, call.tool), call.args && ` ${call.args}`), " "),
    el("div.got", {}, got.some(Boolean) ? got : words.no_result));
  node.call = { ...call, turn };
  return node;
}

function turnOf(turn, question, number) {
  const flags = ["refused", "escalated"].filter((flag) => turn[flag]).map((flag) => words[flag]);
  if (turn.category) flags.push(`${words.category} ${turn.category}`);
  const facts = (texts) => texts.map((text) => el("span.fact", {}, text));
  return [
    el("div.user", {}, question),
    turn.calls?.map((call) => callOf(call, number)),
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
    turns.map((turn, i) => turnOf(turn, turn.user ?? each.question?.[i], i + 1)),
    fault && el("div.user", {}, each.question?.[turns.length]),
    fault && el("p.fault", {}, el("b", {}, words.no_answer), " ", prose(trial?.fault ?? "")),
    trial?.log && el("details", {}, el("summary", {}, words.log), el("pre", {}, trial.log)),
    trial?.flaws && el("p.under", {}, trial.flaws.map((flaw) => badge("unstable", words[flaw]))),
    trial?.state && [el("h4", {}, words.state), trial.state.map(([path, before, after]) =>
      el("div.state", {}, el("span.fact", {}, el("b", {}, path), ` ${before || "∅"} → ${after || "∅"}`)))]);
}

function gradesOf(side, trial) {
  const lines = gradeLines(trial?.grades ?? (trial?.fault ? {} : side.grades));
  const advice = (trial?.advice ?? []).map(([name, ...grade]) => gradeLine(names.get(name) ?? name, grade));
  return el("div", {},
    lines.length > 0 && [el("h4", {}, words.grades), el("ul.grades", {}, lines)],
    trial?.critical && el("p", {}, trial.critical.map((name) => badge("seen", `${words.critical} · ${name}`))),
    advice.length > 0 && [el("h4", {}, words.advisory), el("ul.grades.advisory", {}, advice)]);
}

function trialPicker(key, side, shown) {
  const buttons = side.trials.map((trial, i) => {
    const kind = trial.fault ? "not_graded" : trial.resolved ? "passed" : "failed";
    const label = [`${words.trial} ${i + 1}`, trial.fault ? words.no_answer : words[kind], trial.extra && words.extra];
    const title = label.filter(Boolean).join(" · ");
    const pick = () => {
      amend({ [TRIAL[key]]: i === side.shown ? "" : `${i + 1}` });
      dialog.querySelector(`.${key} [aria-pressed=true]`).focus();
    };
    const attributes = { title, "aria-label": title, "aria-pressed": `${i === shown}`, onclick: pick };
    return el(`button.sign.${kind}${trial.extra ? ".extra" : ""}`, attributes, SIGNS[kind]);
  });
  return el("span.trials", { role: "group", "aria-label": words.trials }, el("small", {}, words.trials), buttons);
}

function sideOf(key) {
  const side = opened[key];
  const asked = view[TRIAL[key]] - 1;
  const shown = side.trials[asked] ? asked : side.shown;
  const trial = side.trials[shown];
  return el(`section.side.${key}`, {},
    el("div.side-title", {}, el("h3", {}, key === "base" ? "main" : capitalised(words.head)),
      badge(side.standing), side.trials.length > 1 && trialPicker(key, side, shown)),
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
  amend({ ...NO_CASE, case: next.id, written: view.written });
  dialog.querySelector(by > 0 ? ".next" : ".previous").focus();
}

function editLinks(each) {
  const link = (at, ...text) => el("p.to-edit", {}, aim(el("a", {}, text), { at }));
  const cause = ([at, text]) => link(at, "🔎 ", prose(text));
  return each.causes?.map(cause) ?? (document.getElementById("edit") && link("edit", words.see_edit));
}

function openCase(each) {
  opened = each;
  const note = (key, text) => text && el("div", {}, el("dt", {}, words[key]), el("dd", {}, text));
  const button = (key, text, onclick) =>
    el(`button.${key}`, { "aria-label": words[key], title: words[key], onclick }, text);
  const hasMarkdown = [each.head, each.base].some((side) =>
    side?.trials.some((trial) => trial.turns?.some((turn) => turn.html)));
  const onchange = (event) => amend({ written: event.target.checked ? "1" : "" });
  dialog.replaceChildren(el("article", {},
    el("header", {},
      el("div", {},
        el("h2", { id: "case-title", tabindex: -1 }, each.title || each.id),
        el("small", {}, each.move && badge(each.move), [each.id, ...(each.tags ?? [])].join(" · "))),
      button("previous", "←", () => step(-1)), button("next", "→", () => step(1)),
      button("close", "✕", closeCase)),
    (each.errors ?? []).map((error) =>
      el(`p.error.${error.status}`, {}, badge(error.status), " ", prose(capitalised(error.text)))),
    editLinks(each),
    el("dl", {}, note("title", each.title?.length > LONG_TITLE && each.title), note("why", each.why), note("reference", each.reference), note("rule", each.rule),
      note("context", each.context && el("code", {}, each.context)), note("place", each.place)),
    el("div.sides"),
    hasMarkdown && el("label", {}, el("input", { type: "checkbox", checked: !!view.written, onchange }), words.as_written)));
  drawSides();
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
  dialog.scrollTop = 0;
}

// ---- Addresses, keys and paper

let opener = null;
let leaving = false;

// Draws what differs between the view and the address.
function follow() {
  const before = view;
  view = { ...BLANK, ...read(location.hash) };
  if (view.filter === "all" || !Object.hasOwn(FILTERS, view.filter)) view.filter = "";
  const differ = (part) => before === BLANK || Object.keys(part).some((key) => view[key] !== before[key]);
  if (differ(NO_FILTER)) drawGrid();
  else drawUpTo(0);
  const asked = byId.get(view.case);
  if (asked && asked === opened) drawSides();
  else if (asked) openCase(asked);
  else if (opened) {
    const last = opened;
    opened = null;
    dialog.close();
    giveFocusBack(last);
  }
  if (view.case && !asked) counter.textContent = words.no_such_case;
  for (const link of document.links) if (link.change) aim(link, link.change);
  leaving = false;
}

// Whoever went from row to row of the grid finds themselves on the last one.
function giveFocusBack(last) {
  const at = matching.indexOf(last);
  if (opener?.isConnected && (at < 0 || !body.contains(opener))) return opener.focus({ preventScroll: true });
  drawUpTo(at + 1);
  body.rows[at]?.querySelector("a").focus();
}

const urlOf = (address) => (address === "#" ? location.href.split("#")[0] : address);

// A change of the view that Back does not undo.
function amend(change) {
  history.replaceState(history.state, "", urlOf(addressOf(change)));
  follow();
}

// A step that Back undoes. It remembers where it came from.
function visit(change) {
  const [from, to] = [addressOf({}), addressOf(change)];
  if (from !== to) history.pushState({ from }, "", urlOf(to));
  follow();
  if (change.at) reveal();
}

// Closing a case takes back the step that opened it, if there was one.
function closeCase() {
  if (leaving) return;
  leaving = history.state.from === addressOf(NO_CASE);
  if (leaving) history.back();
  else amend(NO_CASE);
}

function reveal() {
  const wantsGrid = view.filter || view.tag || view.q || view.case;
  const place = !opened && document.getElementById(view.at || (wantsGrid ? "cases" : ""));
  if (!place) return;
  place.closest("details")?.setAttribute("open", "");
  place.scrollIntoView();
  place.focus({ preventScroll: true });
}

addEventListener("popstate", () => {
  const typed = !history.state;
  if (typed) history.replaceState({ from: addressOf({}) }, "");
  follow();
  if (typed) reveal();
});
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link?.change || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.change.case) opener = link;
  visit(link.change);
});

// A selection that starts in the case and ends outside it is also a click on the dialog.
function isOutside({ target, clientX: x, clientY: y }) {
  const box = dialog.getBoundingClientRect();
  return target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
}
let pressedOutside = false;
dialog.addEventListener("pointerdown", (event) => (pressedOutside = isOutside(event)));
dialog.addEventListener("click", (event) => pressedOutside && isOutside(event) && closeCase());
dialog.addEventListener("cancel", (event) => (event.preventDefault(), closeCase()));
dialog.addEventListener("close", () => opened && !dialog.open && closeCase()); // a browser may not ask first
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const vertical = event.key === "ArrowUp" || event.key === "ArrowDown";
  if (dialog.open) {
    const table = event.target.closest(".reply");
    const scrolls = table && table.scrollWidth > table.clientWidth;
    if (by && !vertical && !scrolls && !event.shiftKey) step(by);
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
  unfolded = [...document.querySelectorAll("details:not([open])")];
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));

for (const added of document.querySelectorAll(".hunk del + ins")) markWords(added.previousElementSibling, added);
for (const link of document.querySelectorAll("a[href^='#']")) aim(link, read(link.hash));
if (!history.state) history.replaceState({}, "");
follow();
reveal();
