// The prompts and resources that MCP clients get.
export { PROMPTS } from './prompts.ts';
export type { Read } from './reader.ts';
export { completions, RESOURCES, taskResources } from './resources.ts';
