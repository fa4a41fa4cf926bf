export const logSettings = {};
