import { addProject } from './add-project.ts';
import { listProjects } from './list-projects.ts';

export {
  createProject,
  findProject,
  lookUpProject,
  projectView,
  titleTaken,
  visibleProjects,
} from './project.ts';
export { listProjects };

export const projectOperations = [addProject, listProjects] as const;
