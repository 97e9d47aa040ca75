// Names come from the inspected file, so they reach the page only as text nodes. Nothing is drawn until it is asked for.
"use strict";
const report = JSON.parse(document.getElementById("data").textContent);
const { assemblies, bases } = report.pictures;
const [tree, results, search, detail] = ["tree", "results", "search", "detail"].map(id => document.getElementById(id));
const MEMBER_KINDS = ["fields", "properties", "events", "methods"];
const MOST_RESULTS = 200, MOST_BOXES = 40;

const typesByKey = new Map(report.types.map(type => ["0:" + type.name, type]));
const derived = Map.groupBy(Object.keys(bases), key => bases[key]);

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) node.append(child);
  return node;
}

function draw(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) node.append(child);
  return node;
}

const link = (label, onclick, ...more) => make("button", { onclick }, label, more);
const section = (title, content) => [make("h2", {}, title.replaceAll("_", " ")), content];
const isEmpty = value => value === null || value === undefined || value.length === 0;

// Each view is a step in the browser's history.
const views = [];
function display(view) {
  detail.replaceChildren(...view);
  detail.scrollTop = 0;
}
function show(title, note, ...content) {
  const view = [make("h1", {}, title), make("small", {}, note), ...content.flat(2)];
  history[views.length ? "pushState" : "replaceState"](views.push(view) - 1, "");
  display(view);
}
addEventListener("popstate", ({ state }) => display(views[state] ?? views[0]));

// Pictures

// Lays boxes out in columns, with a curve for each edge. A box is { column, lines, kind, onclick, title }.
function picture(boxes, edges) {
  const CHARACTER = 7.3, LINE = 17, PADDING = 10, GAP = 48;
  let left = 1, bottom = 0;
  for (const [, column] of [...Map.groupBy(boxes, box => box.column)].sort(([a], [b]) => a - b)) {
    const width = Math.max(...column.flatMap(box => box.lines.map(line => line.length))) * CHARACTER + 2 * PADDING;
    let top = 1;
    for (const box of column) {
      Object.assign(box, { x: left, y: top, width, height: box.lines.length * LINE + PADDING });
      top += box.height + PADDING;
    }
    [left, bottom] = [left + width + GAP, Math.max(bottom, top)];
  }
  const curves = edges.map(([from, to]) => {
    const [x, y, endX, endY] = [from.x + from.width, from.y + from.height / 2, to.x, to.y + to.height / 2];
    const bend = GAP / 2;
    return draw("path", { d: `M${x},${y} C${x + bend},${y} ${x + bend},${endY} ${x + GAP},${endY} H${endX} m-6,-4 l6,4 l-6,4` });
  });
  const shapes = boxes.map(({ x, y, width, height, lines, kind, onclick, title }) => {
    const texts = lines.map((line, n) => draw("text", { x: x + PADDING, y: y + (n + 1) * LINE, class: n ? "note" : "" }, line));
    const parts = [draw("title", {}, title ?? lines[0]), draw("rect", { x, y, width, height, rx: 6 }), texts];
    return Object.assign(draw("g", { class: `${kind ?? ""} ${onclick ? "link" : ""}` }, parts.flat()), { onclick });
  });
  return make("div", { className: "picture" }, draw("svg", { width: left - GAP + 1, height: bottom }, curves, shapes));
}

// Each assembly stands to the right of all that refer to it, cycles aside.
function dependencyPicture() {
  const order = [], seen = new Set();
  (function visit(position) {
    if (seen.has(position)) return;
    seen.add(position);
    assemblies[position].references.forEach(visit);
    order.unshift(position);
  })(0);
  const boxes = new Map(order.map(position => {
    const { name, version, files, problem } = assemblies[position];
    const lines = [`${name} ${version ?? ""}`, ...(problem ? ["not loaded"] : files.length ? files : ["built in"])];
    return [position, { column: 0, lines, title: problem, kind: problem ? "missing" : position ? "" : "own" }];
  }));
  const edges = [];
  order.forEach((position, rank) => {
    for (const other of assemblies[position].references.filter(other => order.indexOf(other) > rank)) {
      const [from, to] = [boxes.get(position), boxes.get(other)];
      to.column = Math.max(to.column, from.column + 1);
      edges.push([from, to]);
    }
  });
  // An edge that a longer path already implies would pass behind the boxes between.
  const reaches = (from, to, tried = new Set()) => edges.some(([a, b]) => a === from && b.column === from.column + 1 &&
    (b === to || b.column < to.column && !tried.has(b) && reaches(b, to, tried.add(b))));
  return picture([...boxes.values()], edges.filter(([from, to]) => to.column === from.column + 1 || !reaches(from, to)));
}

function ancestry(key) {
  const chain = [];
  for (; key && !chain.includes(key); key = bases[key]) chain.unshift(key);
  return chain;
}

// Draws the given types with all their ancestors, from base to derived.
function inheritancePicture(keys) {
  const boxes = new Map(), edges = [];
  for (const chain of keys.slice(0, MOST_BOXES).map(ancestry)) {
    chain.forEach((key, column) => {
      if (boxes.has(key)) return;
      const split = key.indexOf(":"), assembly = assemblies[key.slice(0, split)], type = typesByKey.get(key);
      const lines = [key.slice(split + 1), type?.module ?? assembly?.name ?? "not found"];
      boxes.set(key, { column, lines, kind: type ? "own" : assembly ? "" : "missing", onclick: type && (() => showType(type)) });
      if (column) edges.push([boxes.get(chain[column - 1]), boxes.get(key)]);
    });
  }
  const more = keys.length > MOST_BOXES ? [make("small", {}, `and ${keys.length - MOST_BOXES} more`)] : [];
  return make("div", {}, picture([...boxes.values()], edges), more);
}

// Views

function table(value) {
  if (typeof value !== "object") return String(value ?? "");
  if (!Array.isArray(value)) {
    const rows = Object.entries(value).filter(([, item]) => !isEmpty(item));
    return make("table", {}, rows.map(([key, item]) => make("tr", {}, make("th", {}, key.replaceAll("_", " ")), make("td", {}, table(item)))));
  }
  if (typeof value[0] !== "object") return make("div", {}, value.map(item => make("div", {}, String(item))));
  const keys = Object.keys(value[0]);
  const row = (tag, cells) => make("tr", {}, cells.map(cell => make(tag, {}, String(cell ?? ""))));
  return make("table", {}, row("th", keys), value.map(item => row("td", keys.map(key => item[key]))));
}

const sections = (...keys) => keys.filter(key => !isEmpty(report[key])).map(key => section(key, table(report[key])));

function showOverview() {
  const crosses = key => ancestry(key).some(base => !base.startsWith("0:") && !base.includes(":System."));
  const crossing = [...typesByKey.keys()].filter(crosses);
  show(report.name, `${report.size.toLocaleString("en")} bytes, ${report.types.length.toLocaleString("en")} types`,
    [section("Files and dependencies", dependencyPicture())],
    crossing.length ? [section("Inheritance across assemblies", inheritancePicture(crossing))] : [],
    sections("signatures", "identity"));
}

function showType(type) {
  const key = "0:" + type.name;
  const members = MEMBER_KINDS.filter(kind => type[kind].length).map(kind => section(kind, make("div", { className: "code" },
    type[kind].map(member => member.code ? link(member.name, () => showMethod(type, member)) : make("div", {}, member.name)))));
  show(type.name, `${type.kind} in ${type.module}`,
    [section("Inheritance", inheritancePicture([key, ...derived.get(key) ?? []]))],
    type.interfaces.length ? [section("Interfaces", table(type.interfaces))] : [], members);
}

let listings;
function showMethod(type, method) {
  listings ??= document.getElementById("listings").textContent.split("\n");
  const code = JSON.parse(listings[method.code]);
  const hasSource = code.some(([place]) => place);
  const instructions = il => il.trimEnd().split("\n").map(line => make("pre", { className: "il" }, line));
  const rows = code.map(([place, source, il]) => make("tr", {},
    hasSource ? [make("td", {}, make("small", {}, place), make("pre", {}, source))] : [], make("td", {}, instructions(il))));
  show(method.name, link(type.name, () => showType(type)), make("table", { className: "listing" }, rows));
}

const showMember = (type, member) => member.code ? showMethod(type, member) : showType(type);
const membersOf = type => MEMBER_KINDS.flatMap(kind => type[kind]);

// The tree and the search

function branch(label, children, onclick) {
  const node = make("details", {}, make("summary", { onclick }, label));
  node.addEventListener("toggle", () => children().forEach(child => node.append(child)), { once: true });
  return node;
}

function typeBranch(type) {
  const members = () => membersOf(type).map(member => link(member.name, () => showMember(type, member)));
  return branch(type.name.slice(type.namespace ? type.namespace.length + 1 : 0), members, () => showType(type));
}

// What has the text in its own name comes before what has it only in its signature.
let index;
function find(text) {
  const entry = (type, member) => {
    const whole = (member ?? type).name.toLowerCase();
    return { type, member, whole, own: member ? whole.split(/\(| : /, 1)[0] : whole };
  };
  index ??= [...report.types.map(type => entry(type)).sort((a, b) => a.whole.length - b.whole.length),
    ...report.types.flatMap(type => membersOf(type).map(member => entry(type, member)))];
  const wanted = text.toLowerCase(), matches = index.filter(it => it.whole.includes(wanted));
  const ranked = Map.groupBy(matches, it => it.own.includes(wanted));
  const found = [ranked.get(true) ?? [], ranked.get(false) ?? []].flat().slice(0, MOST_RESULTS).map(({ type, member }) =>
    member ? link(member.name, () => showMember(type, member), make("small", {}, type.name)) : link(type.name, () => showType(type)));
  if (matches.length > found.length) found.push(make("small", {}, `and ${(matches.length - found.length).toLocaleString("en")} more`));
  return found.length ? found : [make("small", {}, "Nothing matches.")];
}

search.addEventListener("input", () => {
  const text = search.value.trim();
  [tree.hidden, results.hidden] = [text !== "", text === ""];
  results.replaceChildren(...text ? find(text) : []);
});

const byName = (a, b) => a < b ? -1 : Number(a > b);
const namespaces = [...Map.groupBy(report.types, type => type.namespace ?? "")].sort(([a], [b]) => byName(a, b));
tree.append(
  link("Overview", showOverview),
  link("Manifest", () => show("Manifest", report.name, sections("references", "files", "resources", "exported_types"))),
  link("Headers", () => show("Headers", report.name, sections("pe_header", "cli_header", "streams", "tables"))),
  ...namespaces.map(([name, types]) =>
    branch(name || "(no namespace)", () => types.sort((a, b) => byName(a.name, b.name)).map(typeBranch))));
if (namespaces.length === 1) tree.lastChild.open = true;
document.title = report.name;
showOverview();
