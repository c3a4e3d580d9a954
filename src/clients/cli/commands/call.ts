import { fstatSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { Refusal } from '../../../core/errors.ts';
import { exactJson } from '../../../core/text.ts';
import { callWithJson, openApiDocument } from '../api.ts';
import { clientCommand, type Output, print } from '../command.ts';
import { type Described, operationPage, operationTable } from '../views/operation.ts';

const SILENT_INPUT_MS = 1000;

async function describe(name: string | undefined, output: Output): Promise<void> {
  const { paths } = (await openApiDocument()) as { paths: Record<string, { post: Described }> };
  const operations = Object.values(paths).map(({ post }) => post);
  if (!name)
    return print(
      output,
      operations.sort((a, b) => (a.operationId < b.operationId ? -1 : 1)),
      operationTable,
    );
  const operation = operations.find(({ operationId }) => operationId === name);
  if (!operation)
    throw new Refusal('not_found', `There is no operation ${name}. \`nightdesk call\` lists them.`);
  print(output, operation, operationPage);
}

/** A name that is given twice makes a list. Values stay text, which the server reads by the declared type. */
function fromPairs(pairs: string[]): object {
  const values = new Map<string, string[]>();
  for (const pair of pairs) {
    const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
    if (!name)
      throw new Refusal('validation', `${JSON.stringify(pair)} is neither one JSON object nor name=value.`);
    values.getOrInsert(name, []).push(value);
  }
  return Object.fromEntries([...values].map(([name, all]) => [name, all.length === 1 ? all[0] : all]));
}

/** A shell's pipe is read to its end. A program that spawns the CLI gives it a socket, and may never use it. */
async function pipedInput(): Promise<string> {
  const { stdin } = process;
  if (stdin.isTTY) return '';
  if (!fstatSync(0).isSocket()) return text(stdin);
  const spoke = await new Promise((resolve) => {
    stdin.once('readable', () => resolve(true));
    setTimeout(resolve, SILENT_INPUT_MS, false).unref();
  });
  if (spoke) return text(stdin);
  stdin.destroy();
  return '';
}

async function argumentsFrom(given: string[]): Promise<string> {
  const [only] = given;
  if (only === undefined) return pipedInput();
  if (given.length === 1 && only === '-') return text(process.stdin);
  return given.length === 1 && only.trimStart().startsWith('{') ? only : JSON.stringify(fromPairs(given));
}

export function callCommand(program: Command): void {
  const command = clientCommand(
    program,
    'call [operation] [args...]',
    'call any operation, or describe them',
    [
      'call',
      'call update_task --help',
      'call update_task task=T-4 priority=high',
      `call search '{"query": "login"}'`,
      'call add_task < task.json',
    ],
  )
    .helpOption(false)
    .option('-h, --help', "show this help, or an operation's arguments");

  command.action(async (operation: string | undefined, given: string[], options) => {
    if (options.help && !operation) return command.outputHelp();
    const name = operation?.replaceAll('-', '_');
    if (options.help || !name) return describe(name, options);
    const result = await callWithJson(name, await argumentsFrom(given));
    console.log(exactJson(result, options.json ? 0 : 2));
  });
}
