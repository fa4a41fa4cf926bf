export const checkSettings = {};
