// What a person chooses for an agent's key, whether they make it or an app asks for it.
import type { SelectHTMLAttributes } from 'react';
import { useProjects } from './choices.tsx';
import { SelectField } from './Form.tsx';

export const Scope = (props: Pick<SelectHTMLAttributes<HTMLSelectElement>, 'onChange'>) => (
  <SelectField label="May" name="scope" {...props}>
    <option value="write">Read and work</option>
    <option value="read">Only read</option>
  </SelectField>
);

export const Reach = () => (
  <SelectField label="Sees" name="project">
    <option value="">All that you see</option>
    {useProjects().map(({ value }) => (
      <option key={value} value={value}>
        Only {value}
      </option>
    ))}
  </SelectField>
);

export const Expiry = () => (
  <SelectField label="Expires" name="expires" defaultValue="90d">
    <option value="30d">In 30 days</option>
    <option value="90d">In 90 days</option>
    <option value="1y">In a year</option>
    <option value="never">Never</option>
  </SelectField>
);
