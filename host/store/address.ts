// The addresses of PostgreSQL and Redis. They may hold passwords, so no message repeats one whole.
import { Refusal } from '../../core/errors.ts';

const FORMS = {
  PostgreSQL: { scheme: /^postgres(ql)?:\/\//, example: 'postgres://user:password@host:5432/minosmith' },
  Redis: { scheme: /^rediss?:\/\//, example: 'redis://:password@host:6379/0' },
};

export function checkAddress(service: keyof typeof FORMS, url: string): void {
  const { scheme, example } = FORMS[service];
  // An address of a Unix socket has no host.
  if (!scheme.test(url) || !URL.canParse(url.replace('@/', '@localhost/')))
    throw new Refusal(
      'wrong-value',
      { field: 'address', service },
      `The address of ${service} must look like ${example}, with any / # or ? in a password escaped.`,
    );
}

export function withoutSecrets(url: string): string {
  return url.replace(/\/\/[^/]*@/, '//').replace(/\?.*/, '');
}
