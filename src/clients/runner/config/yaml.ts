// Reads YAML as text, lists and maps, and knows the line of each, so that a fault can be shown where it is.
import {
  EVENT_ID,
  FAILSAFE_SCHEMA,
  getScalarValue,
  loadAll,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
} from 'js-yaml';

export class LineFault extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

export type YamlNode = { line: number } & (
  | { kind: 'text'; text: string; unquoted?: boolean }
  | { kind: 'list'; items: YamlNode[] }
  /** Its items are a key, that key's value, the next key, and so on. */
  | { kind: 'map'; items: YamlNode[] }
);

const QUOTE_IT = 'If a value has a colon, or starts with a sign such as * or [, put it in quotes.';

/** Slips for which YAML would name a later line, or another cause. */
const SLIPS: [RegExp, string][] = [
  [/^(<{7}|={7}|>{7})/, 'This is a marker of a merge conflict. Resolve that first.'],
  [/^\s*[a-z]+:[^\s/]/i, 'Put a space after the colon.'],
];

function checkSyntax(source: string): void {
  try {
    loadAll(source, { schema: FAILSAFE_SCHEMA });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    for (const [pattern, message] of SLIPS) {
      const index = source.split('\n').findIndex((line) => pattern.test(line));
      if (index >= 0) throw new LineFault(index + 1, message);
    }
    const advice = /tab|duplicate/.test(error.reason) ? '' : ` ${QUOTE_IT}`;
    throw new LineFault((error.mark?.line ?? 0) + 1, `This is not valid YAML: ${error.reason}.${advice}`);
  }
}

/** Each document of the text. Every value is text, so that `base: 1.10` keeps its zero. */
export function readYaml(text: string): YamlNode[] {
  // Text that is copied from a web page has no-break spaces.
  const source = text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  checkSyntax(source);
  const documents: YamlNode[] = [];
  const open: YamlNode[][] = [];
  const anchors = new Map<string, YamlNode>();
  let [line, counted] = [1, 0];
  const lineAt = (offset: number) => {
    for (; counted < offset; counted++) if (source[counted] === '\n') line++;
    return line;
  };

  for (const event of parseEvents(source, {})) {
    if (event.type === EVENT_ID.DOCUMENT) open.push(documents);
    else if (event.type === EVENT_ID.POP) open.pop();
    else {
      const anchor = source.slice(event.anchorStart, event.anchorEnd);
      let node: YamlNode;
      if (event.type === EVENT_ID.ALIAS) node = anchors.get(anchor) as YamlNode;
      else if (event.type === EVENT_ID.SCALAR) {
        const isPlain = event.style === SCALAR_STYLE.PLAIN;
        node = {
          kind: 'text',
          line: lineAt(event.valueStart),
          text: getScalarValue(source, event),
          unquoted: isPlain,
        };
        // YAML would drop it, and `! grep TODO` would mean the opposite.
        if (source.slice(event.tagStart, event.tagEnd) === '!')
          throw new LineFault(line, 'This value starts with "!". Put it in quotes.');
        // YAML would join the lines with a space, and make one command of two.
        if (isPlain && source.slice(event.valueStart, event.valueEnd).trim().includes('\n'))
          throw new LineFault(
            line,
            'This value goes on in the next line. For a list, start each line with "- ".',
          );
        if (isPlain && /^(~|null)$/i.test(node.text)) node.text = '';
      } else
        node = {
          kind: event.type === EVENT_ID.MAPPING ? 'map' : 'list',
          line: lineAt(event.start),
          items: [],
        };
      if (anchor) anchors.set(anchor, node);
      open.at(-1)?.push(node);
      if (event.type !== EVENT_ID.ALIAS && node.kind !== 'text') open.push(node.items);
    }
  }
  return documents.filter((document) => document.kind !== 'text' || document.text);
}
