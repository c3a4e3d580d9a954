// Anthropic's messages API, as far as Claude Code needs it.

const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

const blocksOf = (content = []) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;
const textsOf = (content) => blocksOf(content).flatMap(({ text }) => text ?? []);

/** A content block as it starts, and the one delta that fills it. */
function blockOf(step, id) {
  if (step.kind === 'say')
    return [
      { type: 'text', text: '' },
      { type: 'text_delta', text: step.text },
    ];
  const [name, input] =
    step.kind === 'shell'
      ? ['Bash', { command: step.command }]
      : [`mcp__nightdesk__${step.name}`, step.input];
  return [
    { type: 'tool_use', id, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input ?? {}) },
  ];
}

export const anthropic = {
  read: ({ system, messages, tools = [] }) => ({
    told: [system, ...messages.filter(({ role }) => role !== 'assistant').map(({ content }) => content)]
      .flatMap(textsOf)
      .join('\n'),
    tools: tools.map(({ name }) => name),
    results: messages
      .flatMap(({ content }) => blocksOf(content))
      .filter(({ type }) => type === 'tool_result')
      .map(({ tool_use_id, content }) => [tool_use_id, textsOf(content).join('\n')]),
  }),

  events(step, { id, model, usage: { input, output, cached } }) {
    const [content_block, delta] = blockOf(step, id);
    const usage = { input_tokens: input, output_tokens: output, cache_read_input_tokens: cached };
    return [
      {
        type: 'message_start',
        message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
      },
      { type: 'content_block_start', index: 0, content_block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: step.kind === 'say' ? 'end_turn' : 'tool_use' }, usage },
      { type: 'message_stop' },
    ];
  },

  error: (status, fields) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? 'api_error', ...fields },
  }),
};
