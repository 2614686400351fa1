export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: #f5f1e8; --card: #fffdf8; --ink: #26231e; --dim: #6d675c; --line: #e0d9c9; --link: #1f56a8;
  --red: #b3261e; --blue: #1f56a8; --gold: #f2c14e; --field: #cdd8a8; --field-2: #c3cf9b; --water: #8fc1dd;
}
@media (prefers-color-scheme: dark) {
  :root {
    --paper: #191a1c; --card: #232528; --ink: #e6e3dc; --dim: #a09d96; --line: #36393d; --link: #8db8ff;
    --red: #c4372e; --blue: #2f68c0; --field: #46543b; --field-2: #3f4c35; --water: #2b5872;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; }
header, main { max-width: 72rem; margin: auto; padding: 1rem 1.25rem; }
header { display: flex; flex-wrap: wrap; gap: .5rem 2rem; align-items: center; justify-content: space-between; }
main { padding-top: 0; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
a.player { color: inherit; font-weight: 600; }
nav { display: flex; gap: 1.25rem; }
h1 { margin: .25rem 0 0; font: 700 1.75rem/1.25 Georgia, serif; overflow-wrap: anywhere; }
h1 + p { margin: .125rem 0 1rem; }
h1 + .card { margin-top: 1rem; }
h2 { margin: 0 0 .5rem; color: var(--dim); font-size: .8rem; letter-spacing: .08em; text-transform: uppercase; }
.dim { color: var(--dim); }
.red { --side: var(--red); }
.blue { --side: var(--blue); }

.logo, .logo span { display: flex; gap: 2px; }
.logo { gap: .6rem; }
.logo:hover { text-decoration: none; }
.logo b { width: 1.3rem; border-radius: 3px; background: var(--side); color: #fff; line-height: 1.8rem; text-align: center; }
.pip { display: inline-block; width: .6rem; height: .8rem; margin-right: .45rem; border-radius: 2px; background: var(--side); }

.columns { display: grid; grid-template-columns: minmax(0, 4fr) minmax(0, 3fr); gap: 0 1.25rem; align-items: start; }
@media (max-width: 52rem) { .columns { grid-template-columns: minmax(0, 1fr); } }
.card { margin-bottom: 1.25rem; padding: 1rem 1.25rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.card p { margin: .25rem 0; }
.scroll { overflow-x: auto; }
.list { width: 100%; border-collapse: collapse; font-size: .9rem; }
.list th { color: var(--dim); font-size: .8rem; font-weight: 400; }
.list th, .list td { padding: .35rem .9rem .35rem 0; text-align: left; }
.list td { border-top: 1px solid var(--line); }
.list td:has(.player), time { white-space: nowrap; }
.list :is(th, td):last-child { padding-right: 0; }
.list .number { width: 1%; font-variant-numeric: tabular-nums; text-align: right; }

.side { display: flex; gap: .5rem; align-items: baseline; padding: .2rem 0; }
.side .clock { margin-left: auto; font-variant-numeric: tabular-nums; }
.verdict { font-weight: 600; }
.steps { gap: .4rem; }
.steps > * { flex: 1; padding: .3rem; border: 1px solid var(--line); border-radius: 6px; text-align: center; }
.steps span { color: var(--dim); opacity: .6; }
.moves { margin: 0; padding-left: 3rem; font-size: .9rem; }
.moves code { display: inline-block; min-width: 8ch; font-family: ui-monospace, monospace; }
.moves li::marker { color: var(--dim); }

.stage { max-width: 78vh; margin: 0 auto 1.25rem; container-type: inline-size; }
.board { width: 100%; border-collapse: collapse; table-layout: fixed; }
.board th { color: var(--dim); font-size: .8rem; font-weight: 400; }
.board tr > :first-child { width: 1.5rem; }
.board td { padding: 0; background: var(--field); }
.board td.dark { background: var(--field-2); }
.board td.water { background: var(--water); }
.board td.rock { background: var(--dim); }
.board td.last { background: var(--gold); }
.board td > div { display: grid; aspect-ratio: 1; place-items: center; }
.piece {
  display: grid; width: 76%; height: 84%; place-items: center; border-radius: 18% 18% 8% 8%;
  background: var(--side); box-shadow: inset 0 -3px #0003, 0 1px 2px #0006;
  color: #fff; font: 700 4cqw/1 Georgia, serif; font-variant-numeric: lining-nums;
}
.piece.blue { border-radius: 8% 8% 18% 18%; }
.piece.disc { width: 80%; height: 80%; border-radius: 50%; font-family: inherit; }
.piece:empty::after { width: 26%; aspect-ratio: 1; background: #fff4; content: ""; rotate: 45deg; }
.piece.moved:empty::after { border-radius: 50%; background: #fffc; }
`;
