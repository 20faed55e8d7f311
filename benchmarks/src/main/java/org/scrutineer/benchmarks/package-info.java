@NullMarked
package org.scrutineer.benchmarks;

import org.jspecify.annotations.NullMarked;
