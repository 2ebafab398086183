/**
 * Not API. These classes are public only so that the library's packages and the application can share them, and they
 * may change in any release. So may everything in the other packages whose Javadoc is tagged as hidden.
 */
package dev.plumbline.internal;
