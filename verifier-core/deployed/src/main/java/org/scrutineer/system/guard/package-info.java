/** What the dialects of ElectionGuard have in common: the groups, the manifest's layout, and the sums of the cast ballots. */
package org.scrutineer.system.guard;
