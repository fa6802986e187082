/** The card's fixed markup. Nothing from Python is ever put in as HTML. */

const slider = (name: string, label: string, range: string, hint = "") =>
  `<label class="slider ${name}" title="${hint}"><span>${label}</span><input type="range" ${range}><b aria-hidden="true"></b></label>`;

const weight = (index: number) =>
  `<div class="weight w${index}"><span class="move"></span><span class="track"><i></i></span><b></b></div>`;

const score = (name: string, label: string) =>
  `<tr class="${name}"><th scope="row"><i></i>${label}</th><td></td><td></td></tr>`;

export const MARKUP = [
  '<section class="card" aria-label="LIME playground"><header>',
  '<select class="surface" aria-label="Model"></select>',
  '<select class="target" aria-label="Class"></select>',
  '<p class="figures" aria-live="polite" aria-atomic="true">',
  '<strong data-testid="model-output" title="The model\'s answer"></strong> ',
  '<span class="quiet">local line expects <span data-testid="surrogate-output"></span></span></p>',
  '<p class="quality quiet"><b></b> <span></span></p></header>',
  '<div class="body"><div class="figure"><p class="axis up"><span></span><b></b><span></span></p>',
  '<div class="plot"><svg viewBox="0 0 600 400" role="img" ',
  'aria-label="The model in blue and orange, samples sized by proximity, and the local line">',
  '<image width="600" height="400"/><circle class="reach"/><g class="samples"></g>',
  '<path class="global"/><path class="halo"/><path class="local"/></svg>',
  '<button class="instance" type="button" role="application" ',
  'aria-label="Instance. The arrow keys move it"><svg viewBox="-20 -20 40 40">',
  '<path d="M-15 0H15M0-15V15"/><path d="M-15 0H15M0-15V15"/></svg></button></div>',
  '<p class="axis across"><span></span><b></b><span></span></p></div>',
  '<div class="side"><div><p class="caption">Drag the cross to move the instance</p>',
  slider("x0", "", 'min="0" max="300"'),
  slider("x1", "", 'min="0" max="200"'),
  '</div><div><p class="weight"><span class="caption">Local weights</span><span class="sides">',
  '<span class="against">◂ against</span><span class="for">for ▸</span></span></p>',
  weight(0),
  weight(1),
  '</div><table><tr><th scope="col">Fit (R²)</th><th scope="col">Near here</th>',
  '<th scope="col">Everywhere</th></tr>',
  score("local", "Local line"),
  score("global", "Global line"),
  '</table><div><p class="key quiet"></p><p class="note" role="status"></p></div></div></div>',
  '<p class="error" role="alert"></p><footer>',
  slider(
    "width",
    "Locality",
    'min="0" max="11"',
    "The kernel's width, drawn as a ring: lower counts only the nearest samples",
  ),
  slider("count", "Samples", 'min="0" max="7"', "How many points the model is asked about"),
  '<button class="again" type="button">New samples</button>',
  '<label class="compare"><input type="checkbox">Best global line</label></footer></section>',
].join("");

export type Find = <Found extends Element = HTMLElement>(selector: string) => Found;

/** Unchanged text is left alone, or a screen reader would say it again. */
export function write(element: Element, text: string) {
  if (element.textContent !== text) element.textContent = text;
}
