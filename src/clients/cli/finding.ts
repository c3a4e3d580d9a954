// The result of one of `nightdesk doctor`'s checks.

export interface Finding {
  status: 'ok' | 'skipped' | 'failed';
  detail: string;
}

export const ok = (detail: string): Finding => ({ status: 'ok', detail });
export const skipped = (detail: string): Finding => ({ status: 'skipped', detail });
export const failed = (detail: string): Finding => ({ status: 'failed', detail });
