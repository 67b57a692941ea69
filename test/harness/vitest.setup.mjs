import { afterAll } from 'vitest';
import { isolateEnvironment } from './environment.mjs';

afterAll(isolateEnvironment());
