export { copyFolder, installCopy, refreshCopy } from './copy';
export { describeFinding, diagnose, type Diagnosis, type Finding } from './doctor';
export { findLaunch } from './installed';
export { isSetUp } from './parts';
export { type FileEdit, leftToYou, type Plan, planRemoval, planSetUp, writePlan } from './plan';
