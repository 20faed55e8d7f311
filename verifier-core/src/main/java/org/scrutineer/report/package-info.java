/** A report, an inspection or the catalogue of checks, as text or as JSON. */
package org.scrutineer.report;
