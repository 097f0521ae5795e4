import type { SharingState } from '@shared/api/app';
import type { LastServed } from '@shared/api/teams';
import { AssayError } from '@shared/model/errors';
import type { RunningServer, ServerOptions } from '../server/server';
import type { Core } from './core';
import { preference, setPreference } from './preferences';

export type ShareOptions = Pick<ServerOptions, 'host' | 'port' | 'publicUrl' | 'tls' | 'organiserKey'>;

/** Starts servers on the ports that they had last time, and knows whether annotators are being let in. */
export class Sharing {
  private readonly core: Core;
  private server: RunningServer | undefined;
  private byCommand = false;

  constructor(core: Core) {
    this.core = core;
  }

  get isOn(): boolean {
    return this.server !== undefined;
  }

  get state(): SharingState {
    return { addresses: this.server?.addresses ?? [], byCommand: this.byCommand, lastServed: this.lastServed };
  }

  /** Lets annotators in. With an organiser's key it is the only door to the app, and `stop` leaves it open. */
  async start(options: ShareOptions): Promise<RunningServer> {
    if (this.server) throw new AssayError('This project is already shared.', 'conflict');
    const { startServer } = await import('../server/server');
    const port = options.port ?? this.lastServed.sharedPort;
    const server = await startServer(this.core, { ...options, port, admitsAnnotators: true });
    this.server = server;
    this.byCommand = options.organiserKey !== undefined;
    await this.remember({ sharedHost: options.host, sharedPort: server.port, publicUrl: options.publicUrl });
    return server;
  }

  async stop(): Promise<void> {
    if (this.byCommand) return;
    const closing = this.server;
    this.server = undefined;
    await closing?.close();
  }

  /** Serves the organiser alone, on this machine. No one else holds that link, so any port will do if its own is taken. */
  async serveLocally(options: Omit<ShareOptions, 'host' | 'publicUrl'>): Promise<RunningServer> {
    const { startServer } = await import('../server/server');
    const preferredPort = this.lastServed.localPort;
    const server = await startServer(this.core, { ...options, host: '127.0.0.1', preferredPort });
    if (options.port !== undefined || preferredPort === undefined) await this.remember({ localPort: server.port });
    return server;
  }

  private get lastServed(): LastServed {
    const { project } = this.core;
    return (project ? project.setting<LastServed>('last-served') : preference('last-served')) ?? {};
  }

  private async remember(changes: LastServed): Promise<void> {
    const next = { ...this.lastServed, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.lastServed)) return;
    const { project } = this.core;
    if (!project) return setPreference('last-served', next);
    // Reading the project is worth more than the port, so neither a full disk nor a long check for damage holds it up.
    const saving = this.core.ask('sharing.remember', next).catch(() => {});
    if (!project.checking) await saving;
  }
}
