import { nameKey } from './ids';

/** Whether a record's name for an owner means the person at the keyboard: "user", "The User", "you", "user (Sam)". */
export const isUser = (name: string): boolean => /^(?:user|human|you)(?:\s*\(.*\))?\.?$/.test(nameKey(name));
