// OpenAI's responses API, as far as Codex needs it.

const textsOf = (content = []) =>
  typeof content === 'string' ? [content] : content.flatMap(({ text }) => text ?? []);

function itemOf(step, id) {
  if (step.kind === 'say')
    return { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: step.text }] };
  // Codex gives up waiting for a command after ten seconds, unless it is told to wait longer.
  const [target, input] =
    step.kind === 'shell'
      ? [{ name: 'exec_command' }, { cmd: step.command, login: false, yield_time_ms: 30_000 }]
      : [{ name: step.name, namespace: 'mcp__nightdesk' }, step.input];
  return { type: 'function_call', call_id: id, ...target, arguments: JSON.stringify(input ?? {}) };
}

export const openai = {
  read: ({ instructions, input, tools = [] }) => ({
    told: [
      instructions,
      ...input.filter(({ role }) => role && role !== 'assistant').map(({ content }) => content),
    ]
      .flatMap(textsOf)
      .join('\n'),
    // A namespace's tools get the names that Claude Code gives them.
    tools: tools.flatMap(
      ({ type, name = type, tools }) => tools?.map((one) => `${name}__${one.name}`) ?? name,
    ),
    results: input
      .filter(({ type }) => type === 'function_call_output')
      .map(({ call_id, output }) => [call_id, textsOf(output).join('\n')]),
  }),

  events(step, { id, usage: { input, output, cached } }) {
    const usage = {
      input_tokens: input + cached,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output,
      total_tokens: input + cached + output,
    };
    return [
      { type: 'response.created', response: { id: `resp_${id}` } },
      { type: 'response.output_item.done', item: itemOf(step, id) },
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ];
  },

  error: (_status, fields) => ({ error: fields }),
};
