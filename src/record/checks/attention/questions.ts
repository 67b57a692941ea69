import type { Goal } from '../../model/goal';
import { isOpen } from '../../model/states';
import { excerpt } from '../phrases';
import { answerSteps, questionsOf } from '../questions';
import { type Attention, attention } from './attention';

export const openQuestions = (goal: Goal): Attention[] =>
  (isOpen(goal.state) ? questionsOf(goal) : []).map((question) =>
    attention('question', {
      about: question.id,
      title: 'Question',
      why: excerpt(question.text, 1000) || `${excerpt(question.id)} awaits your answer.`,
      steps: answerSteps(question),
      location: question.location,
    }),
  );
