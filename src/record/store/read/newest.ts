import type { Place } from '../../model/goal';
import { isElsewhere } from '../copies/find';
import type { Family } from '../copies/places';
import { type Survey, surveyOf } from '../copies/survey';
import { usualFiles } from '../copies/versions';
import { exists } from '../paths';
import type { Read } from './record-files';
import { asCommitted, type Parser, readSources, type Sources } from './sources';

/** The files of one copy, and how the other copies stand to it. In a lone checkout there are no others. */
export interface Reading extends Sources {
  survey?: Survey;
}

/** Reads the newest copy exactly as it is on disk. */
export function readSurveyed(
  place: Place,
  family: Family | undefined,
  parser: Parser,
  readerOf?: (copy: Place) => Read,
): Reading {
  const read = (copy: Place): Sources => readSources(copy, parser, readerOf?.(copy));
  if (!family || !(exists(place.folder) || place.here || isElsewhere(place, family))) return read(place);
  const first = surveyOf(family, place);
  const sources = read(first.read.place);
  const files = { goal: sources.files.goal.file, history: sources.files.history.file };
  if (files.history === usualFiles(first.read.place.path).history) return { ...sources, survey: first };
  // GOAL.md points to a history by another name, so that is the one to compare.
  const survey = surveyOf(family, place, files);
  return { ...read(survey.read.place), survey };
}

/** For a reader without the lock, which must never see half a commit. */
export const readNewest: typeof readSurveyed = (...what) => asCommitted(readSurveyed(...what));
