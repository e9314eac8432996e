import { z } from '@hono/zod-openapi';
import { checkName } from '../store/names.ts';
import { checkedBy } from './endpoint.ts';

export const name: z.ZodType<string> = checkedBy(z.string(), checkName);
