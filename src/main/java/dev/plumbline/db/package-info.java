/**
 * The connection pool, the schema's migrations, and the exception that the library throws. A service opens one {@link
 * dev.plumbline.db.Database} for its worker and inbox, and checks it with {@link dev.plumbline.db.Schema#require}.
 */
package dev.plumbline.db;
