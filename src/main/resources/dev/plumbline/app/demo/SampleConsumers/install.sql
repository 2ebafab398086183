CREATE SCHEMA sample;
CREATE TABLE sample.mail_relay AS SELECT true AS up;
CREATE TABLE sample.campaign AS SELECT true AS running, 0.05 AS share;
CREATE TABLE sample.referral AS
    SELECT id AS account_id, referrer
    FROM (SELECT id, lag(id) OVER byId AS referrer, row_number() OVER byId AS n
          FROM plumbline.account WINDOW byId AS (ORDER BY id)) a
    WHERE n % 4 = 0;
CREATE TABLE sample.receipt (entry_id text, recipient text NOT NULL);
CREATE TABLE sample.referral_credit (entry_id text, referrer text, amount numeric NOT NULL, currency text)
