// What a script is made of. Each step is the model's reply to one request, whichever program sends it.
//
// A step may also be a function, which gets the request and gives a step or a promise of one.
// `usage` is `{input, output, cached}` in tokens, where `input` leaves out the cached ones.

/** Has the program run a shell command. */
export const shell = (command, usage) => ({ kind: 'shell', command, usage });

/** Has the program call a tool of the MCP server "nightdesk". */
export const tool = (name, input, usage) => ({ kind: 'tool', name, input, usage });

/** Ends the program's turn, and so its process. The next process for that task gets the steps after it. */
export const say = (text, usage) => ({ kind: 'say', text, usage });

/** Proposes that the task is complete. */
export const finish =
  (usage) =>
  ({ task }) =>
    tool('propose_completion', { task: task.ref, summary: 'Finished.' }, usage);

/**
 * Answers with an HTTP error, this request and all later ones unless `times` says how many.
 * `error` goes over the provider's usual fields, such as `type` and `message`.
 */
export const fail = (status, { times = Infinity, error, headers } = {}) => ({
  kind: 'fail',
  status,
  times,
  error,
  headers,
});

/** Never answers. */
export const hang = () => ({ kind: 'hang' });
