import { addTask } from './add-task.ts';
import { commentOnTask } from './comment-on-task.ts';
import { deleteTask } from './delete-task.ts';
import { getTask } from './get-task.ts';
import { listTasks } from './list-tasks.ts';
import { restoreTask } from './restore-task.ts';
import { search } from './search/search.ts';
import { updateTask } from './update-task.ts';

export { addTask } from './add-task.ts';
export { commentOnTask } from './comment-on-task.ts';
export { getTask } from './get-task.ts';
export { listTasks } from './list-tasks.ts';
export { search } from './search/search.ts';
export { updateTask } from './update-task.ts';

export const taskOperations = [
  getTask,
  listTasks,
  commentOnTask,
  addTask,
  updateTask,
  deleteTask,
  restoreTask,
  search,
] as const;
