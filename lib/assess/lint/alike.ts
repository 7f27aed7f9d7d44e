import type { Block } from "../blocks";

const ALIKE = 0.8;
const MIN_PAIRS = 20;
/** How many earlier blocks each pair of words is remembered for. It keeps the search linear. */
const MAX_HOLDERS = 16;

/** Each block that shares 80% of its adjacent word pairs with an earlier one (Dice's measure). */
export function repeats(blocks: readonly Block[]): { block: Block; first: Block }[] {
  const worded = blocks
    .filter(({ text }) => text.length > MIN_PAIRS)
    .map((block) => ({ block, words: wordsIn(block.text), size: 0, shared: 0 }))
    .filter(({ words }) => words.length > MIN_PAIRS);
  if (worded.length < 2) return [];
  const table = new Pairs<(typeof worded)[number]>(
    worded.reduce((sum, { words }) => sum + words.length, 0),
  );
  return worded.flatMap((own) => {
    const pairs = table.distinct(own.words);
    if (pairs.length < MIN_PAIRS) return [];
    own.size = pairs.length;
    const others: typeof worded = [];
    for (const holder of table.hold(pairs, own)) if (holder.shared++ === 0) others.push(holder);
    const alike = others.find(({ size, shared }) => 2 * shared >= ALIKE * (size + own.size));
    for (const other of others) other.shared = 0;
    return alike ? [{ block: own.block, first: alike.block }] : [];
  });
}

/**
 * A hash of each word, in lowercase. A word is a run of ASCII letters, digits and underscores, or
 * one character of any other script.
 */
function wordsIn(written: string): number[] {
  const words: number[] = [];
  const text = written.toLowerCase();
  let hash = 0;
  for (let at = 0, { length } = text; at < length; at++) {
    const unit = text.charCodeAt(at);
    if ((unit >= 97 && unit <= 122) || (unit >= 48 && unit <= 57) || unit === 95) {
      hash = Math.imul(hash ^ unit, 0x9e3779b1) ^ (hash >>> 15);
      continue;
    }
    if (hash !== 0) words.push(hash);
    hash = 0;
    if (unit > 0xbf && (unit < 0x2000 || unit > 0x2bff)) words.push(unit);
  }
  if (hash !== 0) words.push(hash);
  return words;
}

/**
 * The table is at most half full, so only a text that was written to crowd one place gets this far.
 * Its pair then counts as new, which keeps the search linear.
 */
const MAX_PROBES = 128;

/**
 * Pairs of words, and who holds each. Nearly every pair is seen once, and an object for each would
 * be a fifth of all the work of lint.
 */
class Pairs<Holder> {
  /** A pair's number, from 1, at the first free place from where its hash points. */
  private readonly places: Int32Array;
  /** By a pair's number: its two words, the call that last saw it, and its first link. */
  private readonly firsts: Int32Array;
  private readonly seconds: Int32Array;
  private readonly seenIn: Int32Array;
  private readonly heads: Int32Array;
  /** By a link's number, from 1: a holder, and the next link of the same pair. */
  private readonly holders: (Holder | undefined)[] = [undefined];
  private readonly nexts: Int32Array;
  private count = 0;
  private calls = 0;

  constructor(most: number) {
    const size = 2 ** Math.ceil(Math.log2(2 * most));
    const all = new Int32Array(size + 5 * most);
    const column = (index: number) => all.subarray(index * most, (index + 1) * most);
    this.firsts = column(0);
    this.seconds = column(1);
    this.seenIn = column(2);
    this.heads = column(3);
    this.nexts = column(4);
    this.places = all.subarray(5 * most);
  }

  /** The number of each pair of neighbours, once. */
  distinct(words: readonly number[]): number[] {
    const { places, firsts, seconds, seenIn } = this;
    const shift = Math.clz32(places.length) + 1;
    const call = ++this.calls;
    const pairs: number[] = [];
    for (let at = 1; at < words.length; at++) {
      const first = words[at - 1] ?? 0;
      const second = words[at] ?? 0;
      let place = (Math.imul(first, 0x85ebca6b) + Math.imul(second, 0xc2b2ae35)) >>> shift;
      let pair = places[place] ?? 0;
      for (let probes = 0; pair !== 0 && (firsts[pair] !== first || seconds[pair] !== second);) {
        place = (place + 1) & (places.length - 1);
        pair = ++probes < MAX_PROBES ? (places[place] ?? 0) : 0;
      }
      if (pair === 0) {
        pair = places[place] = ++this.count;
        firsts[pair] = first;
        seconds[pair] = second;
      }
      if (seenIn[pair] !== call) pairs.push(pair);
      seenIn[pair] = call;
    }
    return pairs;
  }

  /** Makes `own` a holder of the pairs, and returns each earlier holder once for each that it holds. */
  hold(pairs: readonly number[], own: Holder): Holder[] {
    const { heads, nexts, holders } = this;
    const earlier: Holder[] = [];
    for (const pair of pairs) {
      const before = earlier.length;
      let last = 0;
      for (let link = heads[pair] ?? 0; link !== 0; link = nexts[link] ?? 0) {
        earlier.push(holders[link] ?? own);
        last = link;
      }
      if (earlier.length - before === MAX_HOLDERS) continue;
      if (last === 0) heads[pair] = holders.length;
      else nexts[last] = holders.length;
      holders.push(own);
    }
    return earlier;
  }
}
