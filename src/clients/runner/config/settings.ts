// What `nightdesk.yaml` may say. A new key is a line in `KEYS`.
import { isIP } from 'node:net';
import { isAbsolute, normalize } from 'node:path';
import { foldCase, nearest, quote } from '../../../core/text.ts';
import { LineFault, readYaml, type YamlNode } from './yaml.ts';

/** Reads the value of the key `name`. An absent key has an empty text. */
type Reader<Value> = (node: YamlNode, name: string) => Value;

function text(node: YamlNode, name: string): string | undefined {
  if (node.kind === 'list') throw new LineFault(node.line, `${name} takes one value, not a list.`);
  if (node.kind === 'map')
    throw new LineFault(node.line, `${name} takes text. If the text has a colon, put it in quotes.`);
  if (/[\0\ufffd]/.test(node.text))
    throw new LineFault(node.line, `${name} has a character that cannot be read. Save the file as UTF-8.`);
  return node.text.trim() || undefined;
}

const oneOf =
  (known: string[], aliases: Record<string, string> = {}): Reader<string | undefined> =>
  (node, name) => {
    const given = text(node, name);
    const word = foldCase(given ?? '').replace(/[ _]/g, '-');
    const value = [word, aliases[word]].find((candidate) => known.includes(candidate as string));
    if (given && !value)
      throw new LineFault(node.line, `${name} is one of ${known.join(', ')}, and not ${quote(given)}.`);
    return value;
  };

/** A list, or one value. `separator` splits a value into several, and `read` checks each and may rewrite it. */
const listOf =
  (separator?: RegExp, read = (value: string, _refuse: (why: string) => never) => value): Reader<string[]> =>
  (node, name) =>
    (node.kind === 'list' ? node.items : [node]).flatMap((item) => {
      const given = text(item, name) ?? '';
      return (separator ? given.split(separator) : [given]).filter(Boolean).map((value) =>
        read(value, (why) => {
          throw new LineFault(item.line, `${quote(value)} in ${name} ${why}`);
        }),
      );
    });

/** `checks: npm test, npm run lint` could be one command or two. */
const commands: Reader<string[]> = (node, name) => {
  if (node.kind === 'text' && node.unquoted && /^[^'"]*, /.test(node.text))
    throw new LineFault(node.line, `${name} has a comma. Put several commands in [ and ], or one in quotes.`);
  return listOf()(node, name);
};

function section<Readers extends Record<string, Reader<unknown>>>(readers: Readers) {
  const known = Object.keys(readers);
  return (node: YamlNode, name: string) => {
    if (node.kind === 'list' || (node.kind === 'text' && node.text)) {
      const off = name === 'sandbox' ? ' Only --no-sandbox turns it off.' : '';
      throw new LineFault(node.line, `${name} takes keys and values, such as "${known[0]}: …".${off}`);
    }
    const given = new Map<string, YamlNode>();
    const items = node.kind === 'map' ? node.items : [];
    for (let at = 0; at < items.length; at += 2) {
      const [keyNode, value] = items.slice(at, at + 2) as [YamlNode, YamlNode];
      const written = text(keyNode, 'A key') ?? '';
      const key = foldCase(written);
      if (given.has(key)) throw new LineFault(keyNode.line, `${key} is given twice.`);
      if (!known.includes(key)) throw new LineFault(keyNode.line, unknownKey(written, known));
      given.set(key, value);
    }
    const absent: YamlNode = { kind: 'text', line: node.line, text: '' };
    return Object.fromEntries(known.map((key) => [key, readers[key]?.(given.get(key) ?? absent, key)])) as {
      [Key in keyof Readers]: ReturnType<Readers[Key]>;
    };
  };
}

function unknownKey(written: string, known: string[]): string {
  const key = foldCase(written);
  if (Object.hasOwn(SANDBOX_KEYS, key)) return `${key} belongs under sandbox. Indent it there.`;
  if (Object.hasOwn(KEYS, key)) return `${key} does not belong under sandbox. Start its line with no indent.`;
  if (/^(parallel|schedule|label|allow|task.minutes|max.(cost|tasks|minutes|tokens))$/.test(key))
    return `${key} is no key of this file, but an option of \`nightdesk runner\`.`;
  return `There is no key ${quote(written)}. The nearest is ${nearest(key, known)[0]}; the keys are ${known.join(', ')}.`;
}

const WORDS = /[\s,;]+/;
const PATHS = /\s*(?:\n|,\s)\s*/;

/** A host as the sandbox names it. People paste whole addresses. */
function host(value: string, refuse: (why: string) => never): string {
  const [, wildcard = '', rest = ''] = /^(?:\w+:\/\/)?(\*\.)?(.*)$/s.exec(value) ?? [];
  // With a scheme that has no default port, a port is kept as it is written.
  const url = URL.parse(`tcp://${rest}`);
  const name = url && URL.parse(`http://${url.hostname}`)?.hostname.replace(/\.$/, '');
  const isLocal = name === 'localhost' || name === '[::1]' || name?.startsWith('127.');
  if (!url || !name || url.username || name.includes('*') || !(isLocal || wildcard || /[.:]/.test(name)))
    refuse('is not a host, such as api.example.com, *.example.com or localhost:5432.');
  if (wildcard && (!name.includes('.') || isIP(name)))
    refuse('allows too much. Name a domain: *.example.com.');
  if (isLocal && !Number(url.port)) refuse('needs a port, as in localhost:5432.');
  return `${wildcard}${name}${url.port && `:${url.port}`}`;
}

function pathInRepository(value: string, refuse: (why: string) => never): string {
  const path = normalize(value).replace(/\/$/, '');
  if (path.includes('*')) refuse('is a pattern. Name each file or folder.');
  if (isAbsolute(value) || /^(~|\.\.?)(\/|$)/.test(path) || path.split('/').includes('.git'))
    refuse('must be a file or folder in the repository, such as .env.test.');
  return path;
}

function anyPath(value: string, refuse: (why: string) => never): string {
  const path = value.replace(/^\$(HOME|\{HOME\})(?=\/|$)/, '~').replace(/\/\*\*?$/, '');
  if (/[*$]/.test(path)) refuse('must be a file or folder, with no * and no variable.');
  return path;
}

function variable(value: string, refuse: (why: string) => never): string {
  const name = value.replace(/^\$/, '');
  if (!/^[A-Za-z_]\w*$/.test(name))
    refuse("is not a variable's name. Its value comes from the runner's environment.");
  if (name.startsWith('NIGHTDESK_')) refuse("is Nightdesk's own, and never goes to a task.");
  return name;
}

const SANDBOX_KEYS = {
  hosts: listOf(WORDS, host),
  write: listOf(PATHS, anyPath),
  read: listOf(PATHS, anyPath),
  env: listOf(WORDS, variable),
};

const KEYS = {
  project: text,
  agent: oneOf(['claude', 'codex'], { 'claude-code': 'claude' }),
  command: text,
  base: text,
  setup: commands,
  checks: commands,
  land: oneOf(['off', 'merge', 'push', 'pull-request']),
  copy: listOf(PATHS, pathInRepository),
  sandbox: section(SANDBOX_KEYS),
};

const readTop = section(KEYS);

export type Settings = ReturnType<typeof readTop>;

/** It throws a `LineFault`. */
export function settingsIn(yaml: string): Settings {
  const [document = { kind: 'map', line: 1, items: [] } as YamlNode, second] = readYaml(yaml);
  if (second)
    throw new LineFault(second.line, 'A second YAML document begins here. Remove the "---" above it.');
  const settings = readTop(document, 'The file');
  if (settings.agent && settings.command) {
    const key = (document as { items: YamlNode[] }).items.find(
      (node) => node.kind === 'text' && /^command$/i.test(node.text),
    );
    throw new LineFault(key?.line ?? 1, 'Give agent or command, and not both.');
  }
  return settings;
}
