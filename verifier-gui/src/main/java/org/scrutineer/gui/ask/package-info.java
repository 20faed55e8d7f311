/** The boxes in which the user asks something, before a verification or after it. */
package org.scrutineer.gui.ask;
