document.body.textContent = 'Minosmith';
