import type { Input } from '../../../../contract.ts';
import { useWrite } from '../../api/queries.ts';
import type { Brief } from '../../api/types.ts';
import { complain } from '../../ui/toasts.tsx';

type Change = Input<'update_task'>;

/** Ways to change one task. */
export function useEditing(task: Brief) {
  const { mutateAsync } = useWrite('update_task');
  const save = (change: Change) => mutateAsync({ task: task.ref, ...change });
  return {
    save,
    /** For a control with nowhere of its own to show a refusal. */
    change: (change: Change) => void save(change).catch(complain),
    /** Replaces a field as it was last seen. An empty value clears it. */
    replace: (field: keyof Change, value: string | string[]) => {
      const empty = [value].flat().every((text) => text.trim() === '');
      return save({ if_version: task.version, ...(empty ? { clear_fields: field } : { [field]: value }) });
    },
  };
}

type Editing = ReturnType<typeof useEditing>;

export interface Part {
  task: Brief;
  editing: Editing;
}
