export { Contents, noContents, type Unseen } from './content/contents';
export { describeFiles, describeLines, describeRange, shortCommit } from './review/phrases';
export { type Review, type ReviewedFile, reviewedText, reviewOf } from './review/review';
export { criteriaToRecheck, recheck, type Rechecked } from './run/recheck';
export { refusalToRun, runCriterion, type RunOutcome, type RunWatcher } from './run/run-criterion';
export { followedCheckout } from './watch/watched-contents';
