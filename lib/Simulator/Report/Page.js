// Draws the report. Its text reaches the page only as text nodes and titles, never as markup.
"use strict";

const report = JSON.parse(document.getElementById("report").textContent);
const profile = report.profile;

const REASONS = {
  issue: "An instruction issued",
  bank: "An instruction read another register from one bank",
  idle: "No warp was there",
  pipe: "The next instruction's pipe was busy",
  barrier: "The warp was at the block barrier",
  stall: "A stall count, or an interlock for a fixed latency, was running",
  branch: "A taken branch's latency was running",
  divergence: "The warp was changing to other lanes",
  memory: "The warp waited for a load, a store or an atomic",
  port: "An access was held up while this one had the port of shared memory and L1",
  L2: "An access was held up while this one had the link to L2",
  DRAM: "An access was held up while DRAM served this one",
  scoreboard: "The warp waited for another slow instruction",
  fetch: "The instruction cache had missed",
};

const NOTICES = {
  unchecked: "has no checksum in the object, so it may have changed since it was compiled.",
  changed: "has changed since it was compiled, so its text is not shown.",
  missing: "could not be read.",
  absent: "is not in a JSON report. Compare with the profile's page to see its text.",
};

// Helpers.

const byId = id => document.getElementById(id);
const sum = numbers => numbers.reduce((a, b) => a + b, 0);
const max = numbers => numbers.reduce((a, b) => Math.max(a, b), -Infinity);
const total = charges => sum(Object.values(charges));
const count = number => number.toLocaleString("en-US");
const percent = share => `${(100 * share).toFixed(1)}%`;
const hex = offset => offset.toString(16).padStart(4, "0");
const largestFirst = figures => Object.entries(figures).sort((a, b) => b[1] - a[1]);
const shareOf = charges => total(charges) / (report.cycles * profile.sub_cores);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const span = (style, ...children) => html("span", {class: style}, ...children);
const button = (text, onclick) => Object.assign(html("button", {}, text), {onclick});

/** Each part is a colour's name and a share of the width. */
function bar(parts) {
  return span("bar", ...parts.map(([colour, share]) =>
    html("i", {style: `width:${100 * share}%;background:var(--${colour})`})));
}

function chargesBar(charges, longest) {
  const node = bar(Object.keys(REASONS).filter(why => charges[why]).map(why => [why, charges[why] / longest]));
  node.title = largestFirst(charges).map(([why, n]) => `${why} ${percent(n / total(charges))}`).join(", ");
  return node;
}

function addCharges(to, from) {
  for (const [why, cycles] of Object.entries(from)) to[why] = (to[why] ?? 0) + cycles;
  return to;
}

/** The report counts the queues in `memory`, and the page shows them apart. */
function separateQueues({charges, queues}) {
  if (!queues) return;
  addCharges(charges, queues).memory -= total(queues);
  if (!charges.memory) delete charges.memory;
}

function fillTable(id, names, rows) {
  const row = (tag, cells) => html("tr", {}, ...cells.map(cell => html(tag, {}, cell)));
  byId(id).append(row("th", names), ...rows.map(cells => row("td", cells)));
}

// The summary.

function drawHeader() {
  document.title = `${report.kernel} - MyGPU profile`;
  byId("kernel").append(report.kernel);
  const size = (sizes, unit) => `${sizes.join(" × ").replace(/( × 1)+$/, "")} ${unit}${max(sizes) > 1 ? "s" : ""}`;
  byId("launch").append(`${size(report.grid, "block")} of ${size(report.block, "thread")} on ${report.processor}`);
  const figures = {
    "Cycles": report.cycles, "Warp instructions": report.warp_instructions, "DRAM bytes": report.dram_bytes,
    "Registers": report.registers, "Spilled bytes": report.spill_bytes, "Shared bytes": report.shared_bytes,
  };
  for (const [name, value] of Object.entries(figures))
    if (value !== undefined) byId("figures").append(html("div", {}, html("dt", {}, name), html("dd", {}, count(value))));
}

function addBar(id, name, colour, share, figure, title = "") {
  byId(id).append(html("span", {title}, name), bar([[colour, share]]), span("", figure));
}

function drawLoads() {
  for (const [why, cycles] of largestFirst(profile.charges)) {
    const share = shareOf({cycles});
    addBar("reasons", why, why, share, percent(share), REASONS[why]);
  }
  for (const [name, cycles] of largestFirst(profile.resources))
    if (cycles)
      addBar("resources", name, name === report.bound_resource ? "accent" : "plain", cycles / report.cycles,
             percent(cycles / report.cycles), `Alone, it needs ${count(cycles)} cycles`);
}

function drawOccupancy() {
  const {machine, block_size, ...others} = profile.occupancy;
  const limits = {block_size, ...others};
  const least = Math.min(...Object.values(limits));
  // The block's size bounds the rest, so it is to blame whenever it is as low.
  const culprits = least === machine ? [] : block_size === least ? ["block_size"]
    : Object.keys(others).filter(name => others[name] === least);
  const spell = name => name.replace("_", " ");
  for (const [name, warps] of Object.entries(limits))
    addBar("occupancy", spell(name), culprits.includes(name) ? "accent" : "plain", warps / machine, warps);
  byId("limit").append(`An SM runs ${least} of its ${machine} warps` +
    (culprits.length ? `, limited by ${culprits.map(spell).join(" and ")}.` : "."));
}

/** The ALU does every kernel's addressing, so it is shown only where it is the busiest. */
function drawRoofline() {
  const busy = ([, work]) => work.operations / work.peak;
  const kinds = Object.entries(profile.arithmetic).sort((a, b) => busy(b) - busy(a))
    .filter(([name], rank) => name !== "ALU" || rank === 0).slice(0, 2);
  if (!kinds.length) return byId("roofline").replaceChildren(html("p", {}, "The kernel did no arithmetic."));

  const bandwidth = report.peak.dram_bytes;
  const points = kinds.map(([name, {operations, peak}]) =>
    ({name, peak, intensity: operations / Math.max(report.dram_bytes, 1), rate: operations / report.cycles}));
  const [width, height, left, bottom] = [byId("roofline").clientWidth, 176, 46, 30];
  const axis = (values, from, to) => {
    const logs = values.map(Math.log10);
    const [low, high] = [Math.floor(Math.min(...logs) - 0.2), Math.ceil(max(logs) + 0.2)];
    const step = Math.ceil((high - low) / 5);
    const ticks = Array.from({length: Math.floor((high - low) / step) + 1}, (_, i) => 10 ** (low + i * step));
    return {ticks, low: 10 ** low, high: 10 ** high, at: v => from + (to - from) * (Math.log10(v) - low) / (high - low)};
  };
  const x = axis(points.flatMap(p => [p.intensity, p.peak / bandwidth / 4, p.peak / bandwidth]), left, width - 12);
  const y = axis(points.flatMap(p => [p.rate, p.peak / 4, p.peak]), height - bottom, 6);
  const brief = n => n.toLocaleString("en-US", {notation: "compact", maximumSignificantDigits: 3});

  const chart = svg("svg", {width, height, role: "img", "aria-label": "Roofline"});
  for (const tick of x.ticks)
    chart.append(svg("path", {class: "grid", d: `M${x.at(tick)} 6V${height - bottom}`}),
                 svg("text", {x: x.at(tick), y: height - bottom + 13, "text-anchor": "middle"}, brief(tick)));
  for (const tick of y.ticks)
    chart.append(svg("path", {class: "grid", d: `M${left} ${y.at(tick)}H${width - 12}`}),
                 svg("text", {x: left - 4, y: y.at(tick) + 4, "text-anchor": "end"}, brief(tick)));
  chart.append(
    svg("text", {x: (left + width) / 2, y: height - 2, "text-anchor": "middle"}, "operations per DRAM byte"),
    svg("text", {transform: `translate(9 ${(height - bottom) / 2}) rotate(-90)`, "text-anchor": "middle"},
        "operations per cycle"));
  points.forEach(({name, peak, intensity, rate}, rank) => {
    const colour = rank ? "var(--scoreboard)" : "var(--accent)";
    const start = Math.max(x.low, y.low / bandwidth);
    const roof = `M${x.at(start)} ${y.at(start * bandwidth)}L${x.at(peak / bandwidth)} ${y.at(peak)}H${x.at(x.high)}`;
    const attained = percent(rate / Math.min(peak, intensity * bandwidth));
    chart.append(
      svg("path", {class: "roof", stroke: colour, d: roof}),
      svg("circle", {cx: x.at(intensity), cy: y.at(rate), r: 4.5, fill: colour, stroke: "var(--card)"},
          svg("title", {}, `${name}: ${brief(rate)} per cycle of ${count(peak)}, and ${brief(intensity)} per byte`)),
      svg("text", {class: "label", x: width - 16, y: height - bottom - 6 - 14 * (points.length - 1 - rank),
                   "text-anchor": "end", style: `fill:${colour}`}, `${name}: ${attained} of its roof`));
  });
  byId("roofline").replaceChildren(chart);
}

// The code.

/** By path. Each has its `lines`, by number, and each of those its instructions. */
const files = new Map((report.sources ?? []).map(file => [file.path, {...file, lines: new Map()}]));
let shownFile;
let chosen = [];

/** A line is charged for its own instructions, and for those that were inlined into it. */
function gatherLines() {
  for (const instruction of profile.instructions) {
    instruction.lines = [...new Set((instruction.source ?? []).map(({path, line: number}) => {
      if (!files.has(path)) files.set(path, {path, name: path.split("/").pop(), state: "absent", lines: new Map()});
      const file = files.get(path);
      if (!file.lines.has(number)) file.lines.set(number, {file, number, instructions: [], charges: {}, own: 0});
      return file.lines.get(number);
    }))];
    for (const line of instruction.lines) {
      line.instructions.push(instruction);
      addCharges(line.charges, instruction.charges);
    }
    if (instruction.lines.length) instruction.lines[0].own += total(instruction.charges);
  }
}

const nameOf = line => line.number ? `${line.file.name}:${line.number}` : `${line.file.name}, no one line`;
const heading = (...cells) => html("div", {class: "row head"}, ...cells.map(([style, text]) => span(style, text)));

function drawPressure() {
  const {instructions} = profile;
  const [width, left, top, base, height] = [byId("pressure").clientWidth, 30, 6, 50, 76];
  const step = (width - left) / instructions.length;
  const most = Math.max(report.registers, 1);
  const level = registers => base - (base - top) * registers / most;
  const outline = instructions.map((each, i) => `V${level(each.live_registers)}H${left + (i + 1) * step}`).join("");
  const peak = max(instructions.map(each => each.live_registers));

  // Neighbours share a column when there are more instructions than pixels.
  const run = Math.ceil(3 / step);
  const columns = [];
  instructions.forEach((each, i) => addCharges(columns[Math.floor(i / run)] ??= {}, each.charges));
  const tallest = max(columns.map(total));
  const marks = chosen.map(each => `M${left + each.index * step} ${base}h${Math.max(step, 1)}v-6h${-Math.max(step, 1)}z`);

  const chart = svg("svg", {width, height, role: "img", "aria-label": `At most ${peak} registers are live`},
    svg("path", {class: "area", d: `M${left} ${base}${outline}V${base}z`}),
    svg("path", {class: "marks", d: marks.join("")}),
    svg("path", {class: "granted", d: `M${left} ${top}H${width}`}),
    svg("text", {x: left - 5, y: top + 4, "text-anchor": "end"}, most),
    svg("text", {x: left - 5, y: base + 2, "text-anchor": "end"}, 0),
    ...columns.map((charges, i) => svg("rect", {
      x: left + i * run * step, y: base + 2, width: run * step * 0.8,
      height: (height - base - 2) * total(charges) / tallest, fill: `var(--${largestFirst(charges)[0][0]})`,
    })));
  chart.onclick = event => {
    const instruction = instructions[Math.floor((event.clientX - chart.getBoundingClientRect().left - left) / step)];
    if (instruction) chooseInstruction(instruction);
  };
  byId("pressure").replaceChildren(chart);
  byId("peak").textContent = `at most ${peak} of the ${report.registers} that a thread has`;
}

function drawAssembly() {
  const longest = max(profile.instructions.map(each => total(each.charges)));
  const pane = byId("assembly");
  pane.append(heading(["figure", "offset"], ["figure", "share"], ["bar", "reasons"], ["figure narrow", "live"],
                      ["figure narrow", "line"], ["code", "instruction"]));
  profile.instructions.forEach((each, index, all) => {
    const skipped = index ? (each.offset - all[index - 1].offset) / report.instruction_bytes - 1 : 0;
    if (skipped) pane.append(html("div", {class: "row gap"}, `  ... ${count(skipped)} not run`));
    const [, operation, control] = each.text.match(/^([^{]*)(.*)$/);
    each.index = index;
    each.row = pane.appendChild(html("div", {class: "row live"},
      span("figure", hex(each.offset)), span("figure share", percent(shareOf(each.charges))),
      chargesBar(each.charges, longest), span("figure narrow", each.live_registers),
      span("figure narrow", each.lines[0]?.number || ""), span("code", operation, span("control", control))));
    each.row.onclick = () => chooseInstruction(each);
  });
}

function showNotice(text) {
  Object.assign(byId("notice"), {hidden: !text, textContent: text});
}

function showFile(file) {
  if (file === shownFile) return;
  shownFile = file;
  for (const each of files.values()) each.button.setAttribute("aria-pressed", each === file);
  showNotice(NOTICES[file.state] && `${file.path} ${NOTICES[file.state]}`);

  const texts = file.text ? file.text.replace(/^\uFEFF/, "").replace(/\r?\n$/, "").split(/\r\n|\r|\n/) : [];
  const numbers = [...new Set([...file.lines.keys(), ...texts.map((_, i) => i + 1)])].sort((a, b) => a - b);
  const longest = max([...file.lines.values()].map(line => total(line.charges)));
  const pane = byId("source");
  pane.replaceChildren(heading(["figure narrow", "line"], ...report.comparison ? [["wide", "change"]] : [],
                               ["figure", "share"], ["bar", "reasons"]));
  for (const number of numbers) {
    const line = file.lines.get(number);
    const row = pane.appendChild(html("div", {class: line ? "row live" : "row cold", "data-line": number},
      span("figure narrow", number || ""), ...report.comparison ? [span("wide", changeOf(line?.change ?? 0))] : [],
      span("figure share", line ? percent(shareOf(line.charges)) : ""),
      chargesBar(line?.charges ?? {}, longest),
      number ? span("code", texts[number - 1] ?? "") : span("control", "(code of no one line)")));
    if (line) line.row = Object.assign(row, {onclick: () => chooseLine(line)});
  }
}

function reveal(row) {
  const pane = row.parentNode;
  const from = row.offsetTop - pane.scrollTop;
  if (from < row.offsetHeight || from > pane.clientHeight - row.offsetHeight)
    pane.scrollTop = row.offsetTop - row.offsetHeight * Math.ceil(pane.clientHeight / 3 / row.offsetHeight);
}

/** Marks `line`, if there is one, with its instructions, and brings it and `current` into view. */
function select(line, current, title, charges) {
  for (const row of document.querySelectorAll(".chosen")) row.classList.remove("chosen", "current");
  chosen = line?.instructions ?? [current];
  for (const each of chosen) each.row.classList.add("chosen");
  current.row.classList.add("current");
  reveal(current.row);
  if (line) {
    showFile(line.file);
    line.row.classList.add("chosen");
    reveal(line.row);
  }
  drawPressure();
  byId("selection").replaceChildren(
    html("b", {}, title), span("", `${percent(shareOf(charges))} of all cycles`),
    ...largestFirst(charges).map(([why, cycles]) => html("span", {title: REASONS[why]},
      html("i", {class: "swatch", style: `background:var(--${why})`}), `${why} ${percent(cycles / total(charges))}`)));
}

const hottestOf = instructions => instructions.reduce((a, b) => total(b.charges) > total(a.charges) ? b : a);

function chooseLine(line) {
  const inlined = line.own < total(line.charges) ? ", with what was inlined there" : "";
  select(line, hottestOf(line.instructions), nameOf(line) + inlined, line.charges);
  showAccesses(line.instructions);
}

function chooseInstruction(instruction) {
  const {offset, lines, lanes, charges} = instruction;
  const place = lines.length ? ` at ${lines.map(nameOf).join(", inlined at ")}` : "";
  select(lines[0], instruction, `0x${hex(offset)}${place}`, charges);
  byId("selection").append(span("", `issued ${count(charges.issue)} times, for ${(lanes / charges.issue).toFixed(1)} lanes`));
  showAccesses([instruction]);
}

/** The arrow keys move through the rows of a pane that can be chosen. */
function followArrows(pane, chosenRow) {
  pane.onkeydown = event => {
    const step = {ArrowUp: -1, ArrowDown: 1}[event.key];
    if (!step) return;
    event.preventDefault();
    const rows = [...pane.querySelectorAll(".live")];
    rows[rows.indexOf(pane.querySelector(chosenRow)) + step]?.click();
  };
}

function drawCode() {
  drawAssembly();
  followArrows(byId("source"), ".chosen");
  followArrows(byId("assembly"), ".current");
  for (const file of files.values())
    byId("files").append(file.button = button(file.name.split("/").pop(), () => showFile(file)));

  const lines = [...files.values()].flatMap(file => [...file.lines.values()]).filter(line => line.own);
  if (!lines.length) {
    showNotice("The object has no line tables. Compile with -g to see the source.");
    return chooseInstruction(hottestOf(profile.instructions));
  }
  lines.sort((a, b) => !a.number - !b.number || b.own - a.own);
  byId("hottest").append("Hottest lines", ...lines.slice(0, 5).map(line =>
    Object.assign(button(line.number || "none", () => chooseLine(line)), {title: nameOf(line)})));
  chooseLine(lines[0]);
}

/** A button that chooses something in the panes, which may lie below the window. */
const link = (text, choose) => button(text, () => {
  choose();
  document.querySelector(".panes").scrollIntoView({block: "nearest"});
});

// Accesses.

/** Each figure of the sum of some accesses, or nothing if it does not apply. */
const ACCESS_FIGURES = {
  "requests": a => count(a.requests),
  "bank conflicts": a => a.shared_passes && (a.bank_conflicts / a.shared_requests).toFixed(1),
  "sectors": a => a.sectors && (a.sectors / a.cached_requests).toFixed(1),
  "bytes used": a => a.sectors && percent(a.bytes_used / a.sector_bytes),
  "L1 hits": a => a.sectors && percent(a.l1_hits / a.sectors),
  "L2 hits": a => a.sectors > a.l1_hits && percent(a.l2_hits / (a.sectors - a.l1_hits)),
};

const sumAccesses = instructions => instructions.reduce((all, {access}) => !access ? all : addCharges(all, {
  ...access, shared_requests: access.shared_passes && access.requests, cached_requests: access.sectors && access.requests,
}), {});

function showAccesses(instructions) {
  const all = sumAccesses(instructions);
  for (const [name, figure] of all.requests ? Object.entries(ACCESS_FIGURES) : [])
    if (figure(all)) byId("selection").append(span("", `${name} ${figure(all)}`));
}

function drawAccesses() {
  const groups = new Map();
  for (const each of profile.instructions.filter(each => each.access)) {
    const place = each.lines[0] ? nameOf(each.lines[0]) : `0x${hex(each.offset)}`;
    const name = `${place} ${each.text.replace(/^@\S+ /, "").split(" ")[0]}`;
    // Unrolled copies share a row, but a good and a bad access on one line do not.
    const {requests, shared_passes: passes, sectors} = each.access;
    const key = `${name} ${Math.round(Math.log2((passes + sectors) / requests))}`;
    if (!groups.has(key)) groups.set(key, {name, instructions: [], charges: {}});
    groups.get(key).instructions.push(each);
    addCharges(groups.get(key).charges, each.charges);
  }
  const rows = [...groups.values()].sort((a, b) => total(b.charges) - total(a.charges)).slice(0, 20);
  byId("memory").hidden = !rows.length;
  fillTable("accesses", ["access", "share of cycles", ...Object.keys(ACCESS_FIGURES)],
    rows.map(({name, instructions, charges}) => [
      link(name, () => chooseInstruction(hottestOf(instructions))), percent(shareOf(charges)),
      ...Object.values(ACCESS_FIGURES).map(figure => figure(sumAccesses(instructions)) || "")]));
}

// Findings, and the comparison.

/** Its line may be a declaration, which has no instructions. */
function choosePlace({offset, path, line}) {
  chooseInstruction(profile.instructions.find(each => each.offset === offset));
  if (!files.has(path)) return;
  showFile(files.get(path));
  const row = byId("source").querySelector(`[data-line="${Number(line)}"]`);
  if (!row) return;
  row.classList.add("chosen");
  reveal(row);
}

/** Opens the panes at the first finding. */
function drawFindings() {
  if (!profile.findings) return;
  const linkTo = place => {
    const file = files.get(place.path) ?? {name: place.path};
    return link(place.path ? nameOf({file, number: place.line}) : `0x${hex(place.offset)}`, () => choosePlace(place));
  };
  for (const {kind, cycles_at_stake: cycles, places, evidence, advice} of profile.findings)
    byId("findings").append(html("section", {class: "finding"},
      html("h2", {}, kind[0].toUpperCase() + kind.slice(1), ...places.map(linkTo)),
      html("p", {class: "stake"}, `About ${count(cycles)} cycles at stake, ${Math.round(100 * cycles / report.cycles)}% of the launch`),
      html("p", {class: "evidence"}, evidence), html("p", {}, advice)));
  if (profile.findings.length) choosePlace(profile.findings[0].places[0]);
  else byId("findings").append(html("section", {}, html("p", {}, "No known cause costs a tenth of the cycles.")));
}

const signed = (change, text) => (change > 0 ? "+" : "") + text;
const changeOf = cycles =>
  Math.round(cycles) ? span(cycles < 0 ? "better" : "worse", signed(cycles, count(Math.round(cycles)))) : "";

function drawComparison({kernel, processor, figures, findings, lines}) {
  byId("compared").hidden = false;
  byId("baseline").append(`${kernel} on ${processor}`);
  fillTable("totals", ["", "before", "after", "change"], figures.map(({name, before, after}) =>
    [name, count(before), count(after), before && after !== before ? signed(after - before, percent(after / before - 1)) : ""]));
  if (findings.length) byId("earlier").append(`Found before: ${findings.join("; ")}.`);

  const rows = lines.map(({name, before, after, mostly, path, line: number}) => {
    const line = files.get(path)?.lines.get(number);
    if (line) line.change = after - before;
    return [line ? link(name, () => chooseLine(line)) : name, count(Math.round(before)), count(Math.round(after)),
            changeOf(after - before), mostly];
  });
  fillTable("changes", ["cycles by line", "before", "after", "change", "mostly"], rows.filter(row => row[3]).slice(0, 8));
}

drawHeader();
if (profile) {
  document.querySelector("main").hidden = false;
  [profile, ...profile.instructions].forEach(separateQueues);
  gatherLines();
  if (report.comparison) drawComparison(report.comparison);
  drawLoads();
  drawOccupancy();
  drawRoofline();
  drawCode();
  drawAccesses();
  drawFindings();
  addEventListener("resize", () => {
    drawRoofline();
    drawPressure();
  });
} else {
  byId("launch").append(". The launch was not profiled.");
}
