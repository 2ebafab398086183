-- Keeps cap_history, whoever creates an account or changes its cap.

-- The clock is read once the account's row is locked, so that the changes of one account are in the order of their times.
CREATE OR REPLACE FUNCTION record_cap() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    INSERT INTO cap_history (since, account_id, cap) VALUES (clock_timestamp(), NEW.id, NEW.monthly_cap);
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER first_cap_is_recorded AFTER INSERT ON account
    FOR EACH ROW EXECUTE FUNCTION record_cap();

CREATE OR REPLACE TRIGGER cap_changes_are_recorded AFTER UPDATE ON account
    FOR EACH ROW WHEN (OLD.monthly_cap IS DISTINCT FROM NEW.monthly_cap) EXECUTE FUNCTION record_cap();

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
