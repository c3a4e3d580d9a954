// Keeps results within what an agent's client accepts.
import type { Caller } from './caller.ts';
import { boundary } from './text.ts';

/** Clients balk at about 10,000 tokens. The estimate below is rough, so this leaves room. */
const AGENT_TOKENS = 8500;
const PERSON_TOKENS = 500_000;

export const roomFor = (caller: Caller) => (caller.kind === 'agent' ? AGENT_TOKENS : PERSON_TOKENS);

/**
 * Walks `text` from `from` until `budget` tokens are spent. The weights lean high for a byte-pair
 * tokenizer: letters in a word of common length are cheap, and all else is dear.
 * `escaped` is the weight of a quote or backslash, which doubles if the text has yet to become JSON.
 */
function spend(text: string, from: number, budget: number, escaped: number): { tokens: number; end: number } {
  let tokens = 0;
  let letters = 0;
  let end = from;
  for (; end < text.length && tokens < budget; end++) {
    const code = text.charCodeAt(end);
    letters = code >= 97 && code <= 122 ? letters + 1 : 0;
    if (letters > 0) tokens += letters > 8 ? 0.6 : 0.3;
    else if (code === 32) tokens += 0.4;
    else if (code < 32) tokens += code === 10 ? 1 : 5;
    else if (code < 128) tokens += code === 34 || code === 92 ? escaped : 0.9;
    else if (code < 0x800) tokens += 1.2;
    else tokens += code >= 0xd800 && code <= 0xdfff ? 1.6 : 2.4;
  }
  return { tokens, end };
}

export const tokensIn = (value: unknown) =>
  spend(JSON.stringify(value), 0, Number.POSITIVE_INFINITY, 0.5).tokens;

/** Where a piece of `text` that starts at `from` must end to be within `tokens`. */
function endWithin(text: string, from: number, tokens: number): number {
  const { end } = spend(text, from, tokens, 1);
  const whole = boundary(text, end);
  // One character can be made of any number of marks, and must not stall a reader.
  return whole > from ? whole : end + Number(/[\udc00-\udfff]/.test(text.charAt(end)));
}

type Path = (string | number)[];

/** Says how to read on from a cut at `offset` of the text (or list) at `path`. */
export type ReadOn = (path: Path, offset: number) => string;

/** What was cut from one field. Cuts in the items of a list are gathered, as `items[].description`. */
interface Cut {
  field: string;
  /** Of a list: how many items. A text that was cut ends with a mark that says how to read on. */
  items_left_out?: number;
  next?: string;
}

function shrink(whole: object, tokens: number, items: number, readOn: ReadOn): object {
  const cuts = new Map<string, Cut>();
  function cutAt(path: Path): Cut {
    const field = path
      .map((part) => (typeof part === 'number' ? '[]' : `.${part}`))
      .join('')
      .replace(/^\./, '');
    return cuts.getOrInsert(field, { field });
  }
  function shrunk(value: unknown, path: Path): unknown {
    if (typeof value === 'string') {
      const end = endWithin(value, 0, tokens);
      if (value.length - end < 80) return value;
      cutAt(path);
      return `${value.slice(0, end)}… [cut; ${readOn(path, end)}]`;
    }
    if (Array.isArray(value)) {
      if (value.length > items) {
        const cut = cutAt(path);
        cut.items_left_out = (cut.items_left_out ?? 0) + value.length - items;
        cut.next ??= readOn(path, 0);
      }
      return value.slice(0, items).map((item, index) => shrunk(item, [...path, index]));
    }
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, shrunk(item, [...path, key])]),
    );
  }
  const kept = shrunk(Array.isArray(whole) ? { items: whole } : whole, []) as object;
  return cuts.size > 0 ? { ...kept, cut: [...cuts.values()] } : whole;
}

/** Tokens for each text and items for each list, from mild to severe. */
const CUTS = [
  [6000, 200],
  [3500, 200],
  [2000, 200],
  [1000, 200],
  [500, 200],
  [1000, 50],
  [250, 50],
  [250, 20],
  [100, 20],
  [60, 10],
  [40, 4],
  [20, 1],
] as const;

/** `value` as it is if it fits. Otherwise its longest texts and lists are cut, and its field `cut` says which. */
export function fit(value: object, tokens: number, readOn: ReadOn = () => 'too long to show'): object {
  let fitted = value;
  for (const [perText, perList] of CUTS) {
    if (tokensIn(fitted) <= tokens) break;
    fitted = shrink(value, perText, perList, readOn);
  }
  return fitted;
}

/** A piece of a long text, for the tools that take `field` and `offset`. */
export function readPiece(
  caller: Caller,
  value: unknown,
  offset = 0,
): { text: string; next_offset?: number } {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  const from = offset - Number(/[\udc00-\udfff]/.test(text.charAt(offset)));
  const end = endWithin(text, from, roomFor(caller) - 300);
  return { text: text.slice(from, end), ...(end < text.length && { next_offset: end }) };
}
