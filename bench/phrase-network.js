// Fits the model of src/keywords/phrases/model.ts by Adagrad on the logistic loss.
import { randomSource } from "../dist/core/random.js";
import { CUES } from "../dist/keywords/phrases/cues.js";
import { PLACES } from "../dist/keywords/phrases/model.js";

const SETTINGS = { units: 8, epochs: 7, rate: 0.1, wordRate: 0.1, decay: 1e-4, wordRidge: 3, leastUses: 6 };
const WIDTH = CUES + 2;

/** Each example is `{ cues, terms, label, weight }`, with a term or undefined for each of the places. */
export function fitNetwork(examples, settings = {}) {
  const {
    units,
    epochs,
    rate,
    wordRate,
    decay,
    wordRidge,
    leastUses,
    seed = 0,
  } = { ...SETTINGS, ...settings };
  const random = randomSource(seed);
  const { terms, slotsOf, uses } = numberTerms(examples, leastUses);
  const network = new Parameters(units * WIDTH + 1, rate, () => 0.3 * (2 * random() - 1));
  const words = new Parameters(uses.length, wordRate, () => 0);
  const bias = units * WIDTH;
  network.values[bias] = -3;
  const inputs = new Float64Array(units);
  const { values } = network;

  for (let step = 0; step < epochs * examples.length; step++) {
    const row = Math.floor(random() * examples.length);
    const { cues, label, weight } = examples[row];
    let logOdds = values[bias];
    for (let unit = 0; unit < units; unit++) {
      let input = values[unit * WIDTH + CUES];
      for (let cue = 0; cue < CUES; cue++) input += values[unit * WIDTH + cue] * cues[cue];
      inputs[unit] = input;
      if (input > 0) logOdds += input * values[unit * WIDTH + CUES + 1];
    }
    for (const slot of slotsOf[row]) logOdds += words.values[slot];
    const error = weight * (1 / (1 + Math.exp(-logOdds)) - label);

    network.gradient[bias] += error;
    for (let unit = 0; unit < units; unit++) {
      if (inputs[unit] <= 0) continue;
      const back = error * values[unit * WIDTH + CUES + 1];
      for (let cue = 0; cue < CUES; cue++) network.gradient[unit * WIDTH + cue] += back * cues[cue];
      network.gradient[unit * WIDTH + CUES] += back;
      network.gradient[unit * WIDTH + CUES + 1] += error * inputs[unit];
    }
    for (const slot of slotsOf[row])
      words.descend(slot, error + (wordRidge * words.values[slot]) / uses[slot]);
    if (step % 64 < 63) continue;
    for (let at = 0; at <= bias; at++)
      network.descend(at, network.gradient[at] + (at < bias ? 64 * decay * values[at] : 0));
    network.gradient.fill(0);
  }

  const rounded = (array, digits) => Array.from(array, (value) => Number(value.toFixed(digits)));
  const table = terms.map((term, at) => [
    term,
    rounded(words.values.subarray(at * PLACES.length, (at + 1) * PLACES.length), 1),
  ]);
  return {
    units: Array.from({ length: units }, (_, unit) =>
      rounded(values.subarray(unit * WIDTH, (unit + 1) * WIDTH), 3),
    ),
    bias: Number(values[bias].toFixed(3)),
    words: new Map(table.filter(([, weights]) => weights.some((weight) => Math.abs(weight) > 0.2))),
  };
}

class Parameters {
  constructor(length, rate, initial) {
    this.rate = rate;
    this.values = Float64Array.from({ length }, initial);
    this.gradient = new Float64Array(length);
    this.squares = new Float64Array(length).fill(0.1);
  }

  descend(at, gradient) {
    this.squares[at] += gradient * gradient;
    this.values[at] -= (this.rate * gradient) / Math.sqrt(this.squares[at]);
  }
}

/** Gives a slot in each place to the terms that enough documents use, so that no one document's subject is learnt. */
function numberTerms(examples, leastUses) {
  const holders = new Map();
  for (const { terms, document } of examples)
    for (const term of terms) if (term) holders.set(term, (holders.get(term) ?? new Set()).add(document));
  const terms = [...holders.keys()].filter((term) => holders.get(term).size >= leastUses).sort();
  const firstSlots = new Map(terms.map((term, at) => [term, at * PLACES.length]));
  const slotsOf = examples.map((example) =>
    example.terms.flatMap((term, place) => (firstSlots.has(term) ? [firstSlots.get(term) + place] : [])),
  );
  const uses = new Float64Array(terms.length * PLACES.length);
  for (const slots of slotsOf) for (const slot of slots) uses[slot]++;
  return { terms, slotsOf, uses };
}
