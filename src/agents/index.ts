// What every host needs. The hook and the set-up are imported by their own paths, so that they load only when used.
export { type Caller as AgentCaller, callerOfMcp, callerOfShell } from './caller';
export { leave, noteCall } from './sessions/membership';
export { type Attendant, describeAttendant, Presence, type Reach } from './sessions/presence';
export { userStateFolder } from './sessions/session';
