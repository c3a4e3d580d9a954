import { addCalendar } from './calendars/add-calendar.ts';
import { deleteCalendar } from './calendars/delete-calendar.ts';
import { listCalendars } from './calendars/list-calendars.ts';
import { refreshCalendar } from './calendars/refresh-calendar.ts';
import { updateCalendar } from './calendars/update-calendar.ts';
import { carryOver } from './day/carry-over.ts';
import { getDay } from './day/get-day.ts';
import { getStats } from './day/get-stats.ts';
import { getWeek } from './day/get-week.ts';
import { planDay } from './day/plan-day.ts';
import { scheduleTask } from './day/schedule-task.ts';
import { setTaskDone } from './day/set-task-done.ts';
import { addArea } from './goals/add-area.ts';
import { addGoal } from './goals/add-goal.ts';
import { addProject } from './goals/add-project.ts';
import { deleteArea } from './goals/delete-area.ts';
import { getGoalProgress } from './goals/get-goal-progress.ts';
import { listProjects } from './goals/list-projects.ts';
import { updateArea } from './goals/update-area.ts';
import { updateGoal } from './goals/update-goal.ts';
import { updateProject } from './goals/update-project.ts';
import { addNote } from './notes/add-note.ts';
import { deleteNote } from './notes/delete-note.ts';
import { listNotes } from './notes/list-notes.ts';
import { setDailyNote } from './notes/set-daily-note.ts';
import { addRitual } from './rituals/add-ritual.ts';
import { archiveRitual } from './rituals/archive-ritual.ts';
import { checkRitual } from './rituals/check-ritual.ts';
import { listRituals } from './rituals/list-rituals.ts';
import { addFrame } from './schedule/add-frame.ts';
import { addRoutine } from './schedule/add-routine.ts';
import { deleteFrame } from './schedule/delete-frame.ts';
import { deleteRoutine } from './schedule/delete-routine.ts';
import { listFrames } from './schedule/list-frames.ts';
import { listRoutines } from './schedule/list-routines.ts';
import { updateFrame } from './schedule/update-frame.ts';
import { updateRoutine } from './schedule/update-routine.ts';

export { refreshCalendars } from './calendars/refresh.ts';
export { getDay } from './day/get-day.ts';
export { getStats } from './day/get-stats.ts';
export { getWeek } from './day/get-week.ts';
export { getGoalProgress } from './goals/get-goal-progress.ts';
export { listProjects } from './goals/list-projects.ts';
export { listRituals } from './rituals/list-rituals.ts';
export { beginDays } from './schedule/begin-days.ts';

export const plannerOperations = [
  getDay,
  getWeek,
  planDay,
  carryOver,
  scheduleTask,
  setTaskDone,
  getStats,
  listRoutines,
  addRoutine,
  updateRoutine,
  deleteRoutine,
  listFrames,
  addFrame,
  updateFrame,
  deleteFrame,
  listRituals,
  addRitual,
  checkRitual,
  archiveRitual,
  listNotes,
  addNote,
  deleteNote,
  setDailyNote,
  listCalendars,
  addCalendar,
  updateCalendar,
  refreshCalendar,
  deleteCalendar,
  getGoalProgress,
  addGoal,
  updateGoal,
  addProject,
  updateProject,
  addArea,
  updateArea,
  deleteArea,
  listProjects,
] as const;
