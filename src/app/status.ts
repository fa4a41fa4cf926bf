import { liveness, type Liveness } from '../store/heartbeat.js';
import type { AppContext } from './context.js';

export const status = ({ place }: AppContext): Liveness => liveness(place, Date.now());
