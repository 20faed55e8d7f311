/** Reads XML of any length in one pass, and works out on the way what an enveloped signature signs. */
package org.scrutineer.encoding.xml;
