import { commentOnTask } from './comment-on-task.ts';
import { listTasks } from './list-tasks.ts';

export * from './arguments.ts';
export * from './bucket.ts';
export * from './claims.ts';
export * from './comments.ts';
export * from './create.ts';
export { criterionView, editedCriteria, newCriterion, numbered } from './criteria.ts';
export * from './cycles.ts';
export * from './edit.ts';
export { type Columns, columns, DEFAULTS, selected, type TaskRow, undoneAs } from './fields.ts';
export * from './filters.ts';
export * from './graph.ts';
export * from './lanes.ts';
export * from './lifecycle.ts';
export * from './readiness.ts';
export {
  belongsElsewhere,
  belongsIn,
  bind,
  bindTask,
  lockBindings,
  readRepositories,
  repositoriesArgument,
  repositoryFields,
  workedIn,
} from './repositories.ts';
export * from './summary.ts';
export * from './task.ts';
export * from './trash.ts';
export { type Checklist, OPEN_STEPS, unmetIn } from './unmet.ts';
export { commentOnTask, listTasks };

export const taskOperations = [listTasks, commentOnTask] as const;
