import { createHash } from 'node:crypto';

/** No board has more squares on a side: its columns are named by letters. */
const MAX_SIDE = 26;
/** The pages' policy forbids styles in the markup, so a board gives its size by class. */
const SIZES = Array.from(
  { length: MAX_SIDE },
  (_, index) =>
    `.columns-${index + 1} { --columns: ${index + 1}; } .rows-${index + 1} { --rows: ${index + 1}; }`,
);

export const STYLE = `
:root {
  color-scheme: light dark; --target: 1.75rem;
  --paper: #f5f1e8; --card: #fffdf8; --ink: #26231e; --dim: #6d675c; --line: #e0d9c9; --link: #1f56a8;
  --red: #b3261e; --blue: #1f56a8; --gold: #f2c14e; --field: #cdd8a8; --field-2: #c3cf9b; --water: #8fc1dd;
}
@media (prefers-color-scheme: dark) {
  :root {
    --paper: #191a1c; --card: #232528; --ink: #e6e3dc; --dim: #a09d96; --line: #36393d; --link: #8db8ff;
    --red: #c4372e; --blue: #2f68c0; --field: #46543b; --field-2: #3f4c35; --water: #2b5872;
  }
}
@media (max-width: 36rem), (pointer: coarse) { :root { --target: 2.75rem; } }
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
header, main { max-width: 72rem; margin: auto; padding: 1rem 1.25rem; }
header { display: flex; flex-wrap: wrap; gap: .5rem 2rem; align-items: center; justify-content: space-between; }
main { padding-top: 0; }
a { color: var(--link); text-decoration: none; }
a:hover, p a { text-decoration: underline; }
code { font-family: ui-monospace, monospace; }
.player { color: inherit; font-weight: 600; }
nav { display: flex; gap: 1.25rem; }
/* A link that stands alone is as large as a fingertip, or on a wide screen as a pointer needs. */
header a, .live a, .list a, .side a, p > a { display: inline-flex; min-width: var(--target); min-height: var(--target); padding-block: calc((var(--target) - 1lh) / 2); }
p > a { margin-block: calc((1lh - var(--target)) / 2); }
.pip + a { max-width: calc(100% - 1.1rem); }
h1 { margin: .25rem 0 0; font: 700 1.75rem/1.25 Georgia, serif; overflow-wrap: anywhere; }
.one-line { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
h1 + p { margin: .125rem 0 1rem; }
h1 + .card { margin-top: 1rem; }
h2 { margin: 0 0 .5rem; color: var(--dim); font-size: .8rem; letter-spacing: .08em; text-transform: uppercase; }
h3 { margin: .75rem 0 0; font-size: 1rem; }
h1 small { font: 400 1rem system-ui, sans-serif; }
.dim { color: var(--dim); }
.red { --side: var(--red); }
.blue { --side: var(--blue); }

.logo, .logo span { display: flex; gap: 2px; }
header .logo { display: flex; gap: .6rem; align-items: center; }
.logo:hover { text-decoration: none; }
.logo b { width: 1.3rem; border-radius: 3px; background: var(--side); color: #fff; line-height: 1.8rem; text-align: center; }
.pip { display: inline-block; width: .6rem; height: .8rem; margin-right: .45rem; border-radius: 2px; background: var(--side); }

.columns { display: grid; grid-template-columns: minmax(0, 4fr) minmax(0, 3fr); gap: 0 1.25rem; align-items: start; }
@media (max-width: 52rem) { .columns { grid-template-columns: minmax(0, 1fr); } }
.card { margin-bottom: 1.25rem; padding: 1rem 1.25rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.card p { margin: .25rem 0; }
.copy { display: block; padding: .4rem .6rem; border-radius: 6px; background: var(--paper); font-size: .85rem; overflow-wrap: anywhere; user-select: all; }
/* Wide enough for 16 bytes, or else for 8, so that it never breaks within one. */
.fingerprint { box-sizing: content-box; width: 48.5ch; word-break: break-all; }
form { display: flex; gap: .5rem; margin-bottom: .25rem; }
input, button { min-width: 0; padding: .4rem .7rem; border: 1px solid var(--dim); border-radius: 6px; background: var(--paper); color: inherit; font: inherit; }
input, button { min-height: var(--target); }
input { flex: 1; }
.list { width: 100%; border-collapse: collapse; font-size: .9rem; }
.list th { color: var(--dim); font-size: .8rem; font-weight: 400; }
.list th, .list td { padding: .35rem .9rem .35rem 0; text-align: left; }
.list td { border-top: 1px solid var(--line); vertical-align: baseline; }
.list td:not(.number) { min-width: 5rem; overflow-wrap: anywhere; }
time { white-space: nowrap; }
.list :is(th, td):last-child { padding-right: 0; }
.list .number { width: 1%; font-variant-numeric: tabular-nums; text-align: right; }

.side { display: flex; flex-wrap: wrap; overflow-wrap: anywhere; gap: .5rem; align-items: baseline; padding: .2rem 0; }
.side .clock { margin-left: auto; font-variant-numeric: tabular-nums; }
.verdict { font-weight: 600; }
.steps { gap: .3rem; margin: .4rem 0 .3rem; }
.steps > * { flex: 1; border: 1px solid var(--line); border-radius: 6px; line-height: 2.65rem; text-align: center; }
.steps a { background: var(--card); }
.steps span { border-style: dashed; color: var(--dim); }
.moves { margin: 0; padding-left: 3rem; font-size: .9rem; }
.moves li::marker { color: var(--dim); }
.moves .reply { list-style: none; }
.key { display: grid; grid-template-columns: repeat(auto-fill, minmax(8rem, 1fr)); gap: .2rem .5rem; margin: 0; padding: 0; font-size: .9rem; --square: 1.75rem; }
.key li { display: flex; gap: .4rem; align-items: center; line-height: 1.2; }

/* The frame of a live game fills the rest of the window, and is the only thing that scrolls. */
body:has(iframe), main:has(iframe) { display: flex; flex-direction: column; }
body:has(iframe) { height: 100svh; }
body:has(iframe) > * { width: 100%; margin-block: 0; }
main:has(iframe) { flex: 1; padding-bottom: 0; }
iframe { flex: 1; width: 100%; min-height: 16rem; border: 0; }
.framed #board { --around: 4.5rem; }
.framed #board:has(.steps) { --around: 8rem; }
.live { display: flex; flex-wrap: wrap; gap: 0 1.25rem; align-items: baseline; justify-content: space-between; }
.live :is(h1, nav, a) { min-width: var(--target); max-width: 100%; }
.live h1 a { font-weight: inherit; }

/* The board takes what the header, the controls and the last move leave of the screen, so all of them show from
   the top of the page, which is where a step leads. A screen too low for that leaves the header out. */
#board { margin: .4rem 0 1rem; scroll-margin-top: 100vh; --around: 14rem; }
#board + div { margin-top: .4rem; }
#board > p { margin: 0; text-align: center; }
#board > .dim { font-size: .85rem; }
.last-move { min-height: 2.5em; font-weight: 600; line-height: 1.25; }
.stage { container-type: inline-size; }
.board {
  margin: auto; border-collapse: collapse;
  --square: min((100cqw - 1.2rem) / var(--columns), (100svh - var(--around) - 1.2rem) / var(--rows), 5rem);
}
.board :is(th, td) { padding: 0; }
.board th { color: var(--dim); font: 400 min(.75rem, var(--square) * .8)/1 system-ui, sans-serif; }
.board tr > :first-child { width: 1.1rem; }
.board tr:last-child { height: 1.1rem; }
.board div, .key span { display: grid; flex: none; width: var(--square); height: var(--square); place-items: center; }
.light { background: var(--field); }
.dark { background: var(--field-2); }
.water { background: var(--water); }
.rock { background: var(--dim); }
.last { background: var(--gold); }
.piece {
  display: grid; width: 78%; height: 86%; place-content: center; border-radius: 18% 18% 8% 8%;
  background: var(--side); box-shadow: inset 0 -.12em #0003, 0 1px 2px #0006;
  color: #fff; font: 700 calc(var(--square) * .54)/1 Georgia, serif; font-variant-numeric: lining-nums; white-space: nowrap;
}
.piece.blue { border-radius: 8% 8% 18% 18%; }
.piece:is(.disc, .flipped) { width: 80%; height: 80%; border-radius: 50%; font-family: inherit; }
.piece.flipped { outline: .14em dashed var(--ink); outline-offset: .02em; }
.piece:empty::after { width: .4em; height: .4em; background: #fff4; content: ""; rotate: 45deg; }
.piece.moved:empty::after { border-radius: 50%; background: #fffc; }
${SIZES.join('\n')}

@media (max-width: 36rem) {
  header, main { padding-inline: .6rem; }
  header { gap: 0 1rem; padding-block: 0; }
  .logo { margin-bottom: -.5rem; }
  #board { --around: 15.5rem; }
  .logo b { width: 1.05rem; font-size: .8rem; line-height: 1.4rem; }
  h1 { font-size: 1.2rem; }
  .fingerprint { width: 24.5ch; }
  .card { margin-bottom: .75rem; padding: .75rem; }
  .list th, .list td { padding: 0 .45rem 0 0; }
  .wordy thead { display: none; }
  .wordy tr { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); padding: .3rem 0; border-top: 1px solid var(--line); }
  .wordy time { white-space: normal; }
  .wordy td { align-self: baseline; padding-block: 0; border: 0; }
  .wordy td:nth-child(3):last-child { grid-column: span 2; }
}
@media (max-height: 30rem) {
  #board { scroll-margin-top: .25rem; --around: 7rem; }
}
`;

/** A browser keeps the sheet for an hour, so each version has an address of its own. */
export const STYLE_PATH = `/style.css?${createHash('sha256').update(STYLE).digest('hex').slice(0, 8)}`;
