/** Of the read-only documents in a review: its summary, and the earlier side of each file. */
export const reviewScheme = 'mosaic-goal-review';
