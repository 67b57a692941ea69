import type { Goal } from '../../model/goal';
import { isOpen } from '../../model/states';
import { excerpt } from '../phrases';
import { answerSteps, questionsOf } from '../questions';
import { verdictRequests } from '../requests';
import { type Attention, attention } from './attention';
import { signOffs } from './sign-off';

export function openQuestions(goal: Goal): Attention[] {
  const questions = isOpen(goal.state) ? questionsOf(goal) : [];
  // A request for the user's sign-off is settled by a verdict, which words would not give.
  const forVerdict = questions.length > 0 && signOffs(goal).length > 0 ? verdictRequests(goal, 'user') : [];
  return questions
    .filter((question) => !forVerdict.includes(question))
    .map((question) =>
      attention('question', {
        about: question.id,
        title: 'Question',
        why: excerpt(question.text, 1000) || `${excerpt(question.id)} awaits your answer.`,
        steps: answerSteps(question),
        location: question.location,
      }),
    );
}
