// Small loads that each lean on one of Espruino's costs. The estimate of a strategy's time is fitted to these and the
// examples.

/** The top of each strategy. `list` is short, since each item takes one of the few free variables. */
const SHARED = `const list = [], typed = new Uint16Array(256), point = { x: 1, y: 2, z: 3 };
  for (let i = 0; i < 60; i++) list.push(i);
  let total = 0;
  const twice = (x) => 2 * x;`;

/** Statements, with `mouse` in scope. */
export const LOADS = [
  "",
  "for (let i = 0; i < 100; i++);",
  "let a = 1; for (let i = 0; i < 40; i++) a = (a * 3 + i * 5 - (i >> 1)) & 255;",
  "let a = 1.5; for (let i = 0; i < 40; i++) a = a * 0.7 + i / 3;",
  "for (let i = 0; i < 60; i++) total = total + i;",
  "for (let i = 0; i < 40; i++) { const a = i + 1; const b = a + 1; if (b < 0) total = a; }",
  "for (let i = 0; i < 40; i++) { if (i >= 0) continue; total = i * i + 3 * i + 7; list[i] = total * total - i; total = list[i] + 1; }",
  "for (let i = 0; i < 30; i++) for (let j = 0; j < 2; j++) total = j;",
  "let i = 60; while (i) i = i > 30 && i < 90 ? i - 1 : i - 2;",
  "for (let i = 0; i < 40; i++) twice(i);",
  "const sum = (n, a, b) => (n ? n + sum(n - 1, b, a) : 0); for (let i = 0; i < 5; i++) sum(6, i, 1);",
  "for (let i = 0; i < 40; i++) total = Math.min(Math.abs(i), 5);",
  "for (let i = 0; i < 40; i++) total = point.x + point.z;",
  "for (let i = 0; i < 40; i++) total = typed[i] + typed[200];",
  "for (let i = 0; i < 40; i++) total = list[i + 20] + list[i];",
  "for (let i = 0; i < 30; i++) { const a = [i, 1, 2], b = { a, i }; }",
  "for (let i = 0; i < 30; i++) list.push(list.shift());",
  "for (let i = 0; i < 30; i++) list.indexOf(50);",
  "for (let i = 0; i < 10; i++) list.slice();",
  "for (let i = 0; i < 10; i++) typed.fill(i);",
  "for (let i = 0; i < 4; i++) new Uint16Array(typed);",
  "for (let i = 0; i < 20; i++) new Uint8Array(64);",
  "list.map((x) => x + 1);",
  "list.reduce((a, b) => a + b);",
  "for (const x of list) total = x;",
  "const seen = {}; for (let i = 0; i < 25; i++) seen[i + ',' + i] = true;",
  "for (let i = 0; i < 20; i++) { const [a, b] = [i, 1], { x, y } = point; }",
  "for (let i = 0; i < 30; i++) mouse.wall(i, 0);",
  "for (let i = 0; i < 30; i++) mouse.neighbour(i, 0);",
  "for (let i = 0; i < 20; i++) mouse.flood('goal');",
];

/** These need the weighted flood, which leaves less room. */
export const WEIGHTED_LOADS = [
  "for (let i = 0; i < 10; i++) mouse.headingTo('goal', 0.7);",
  "for (let i = 0; i < 10; i++) mouse.headingTo('goal', 100, 1);",
  "for (let i = 0; i < 10; i++) mouse.headingTo('goal', 1, Infinity);",
  "for (let i = 0; i < 10; i++) mouse.headingTo([i, 200], i, Infinity);",
  "for (let i = 0; i < 5; i++) mouse.headingTo(list);",
  "for (let i = 0; i < 10; i++) mouse.headingTo(i & 1 ? 'goal' : 'start', 0.7);",
  "mouse.headingTo('goal'); for (let i = 0; i < 30; i++) mouse.costFrom(i, 0);",
];

/** Takes the loads in turn, one for each answer, and goes up and down the start cell's corridor. */
export const strategyOf = (loads: string[]): string => `${SHARED}
  const loads = [${loads.map((load) => `(mouse) => { ${load} }`)}];
  let turn = 0;
  export default (mouse) => {
    loads[turn++ % loads.length](mouse);
    return mouse.wall(mouse.cell, mouse.heading) === "closed" ? mouse.heading ^ 2 : mouse.heading;
  };`;
