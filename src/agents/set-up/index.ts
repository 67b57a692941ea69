// This is loaded on demand, so nothing in this folder imports the record module: the bundler would defer that too, and
// zod with it, which the MCP library needs at once.
export { copyFolder, installCopy, refreshCopy } from './copy';
export { findLaunch } from './installed';
export { isSetUp } from './parts';
export { type FileEdit, leftToYou, type Plan, planRemoval, planSetUp, writePlan } from './plan';
