export const transferOperations = [] as const;
