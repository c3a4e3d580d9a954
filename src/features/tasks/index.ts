// Tasks: their fields, statuses, links and claims.

export { type Assignment, distinct, labels, NOBODY, readAssignee } from './arguments.ts';
export { readBucket } from './bucket.ts';
export { checkWrite, claimIdArgument, confine, fence, governing, isHeld, leaseEnd, renew } from './claims.ts';
export { addComment, cutComment } from './comments.ts';
export { insertTasks, type NewTask, reserveTask, reserveTasks, type TaskPlace } from './create.ts';
export { criterionView, numbered } from './criteria.ts';
export { dependenciesOnCycles, findCycle, type Links } from './cycles.ts';
export { indexTasks, saveEdit, type WholeTask, withFields } from './edit.ts';
export { dueColumns } from './editing/placement.ts';
export { prepareParent, relink } from './editing/relink.ts';
export { type Columns, columns, selected, type TaskRow, undoneAs } from './fields.ts';
export {
  allOf,
  hasLabels,
  hasStatus,
  IS_DEFERRED,
  IS_OVERDUE,
  inProject,
  LISTED,
  ON_SHOW,
} from './filters.ts';
export { addDependencies, lockGraph, makeRoomBelow } from './graph.ts';
export { IS_HANDED_BACK, IS_READY, inLanes, inQueueOrder, isAssignedTo } from './lanes.ts';
export { checkMove, move, moveBack, OPEN, PARKED, refreshBelow, STATUSES } from './lifecycle.ts';
export {
  createProject,
  findProject,
  lookUpProject,
  PROJECT_COLUMNS,
  projectView,
  visibleProjects,
} from './projects/project.ts';
export {
  HOLDS_UP,
  MUST_WAIT,
  PREDECESSORS,
  refreshAround,
  refreshOnly,
  refreshSubtrees,
  STOPPED_ABOVE,
  tasksWith,
  withSubtasks,
} from './readiness.ts';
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
export { indexForSearch, ofKind } from './search/entries.ts';
export { entriesMatching, NOW } from './search/partitions.ts';
export { anyOf, wordsOf } from './search/words.ts';
export {
  DEFAULT_MINUTES,
  queuePage,
  queueRows,
  readSummary,
  type SummaryRow,
  statusView,
  summaryColumns,
  summaryView,
  writtenByAgent,
} from './summary.ts';
export {
  IS_STEP,
  isClosed,
  isStep,
  isWorkable,
  laneTopic,
  lockedTasks,
  lockTask,
  lockTaskById,
  lockTasks,
  noSuchTask,
  plannerOf,
  saveTask,
  sharedTopic,
  type Task,
  type TaskChanges,
  taskRef,
  wakeAgents,
  withClock,
} from './task.ts';
export { TRASH_DAYS, trashTask } from './trash.ts';
export { type Checklist, OPEN_STEPS, unmetIn } from './unmet.ts';
