@NullMarked
package org.scrutineer.system.ballots;

import org.jspecify.annotations.NullMarked;
